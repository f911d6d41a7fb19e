<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/molehill/Molehill">
    <file>export-dialog.ui</file>
    <file>inspector.ui</file>
    <file>picker.ui</file>
    <file>samples/jacksboro.tif</file>
    <file>style.css</file>
    <file>window.ui</file>
  </gresource>
  <gresource prefix="/org/molehill/Molehill/icons/scalable/actions">
    <file>layout-both-symbolic.svg</file>
    <file>layout-isometric-symbolic.svg</file>
    <file>layout-top-symbolic.svg</file>
    <file>mark-lake-symbolic.svg</file>
    <file>mark-land-symbolic.svg</file>
    <file>mark-peak-symbolic.svg</file>
    <file>mark-plateau-symbolic.svg</file>
    <file>mark-roughness-symbolic.svg</file>
    <file>mark-sea-symbolic.svg</file>
    <file>mark-valley-symbolic.svg</file>
    <file>org.molehill.Molehill.svg</file>
  </gresource>
</gresources>

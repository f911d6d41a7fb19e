<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.molehill.Molehill" path="/org/molehill/Molehill/">
    <key name="window-size" type="(ii)">
      <default>(1380, 780)</default>
      <summary>Width and height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="layout" type="s">
      <choices>
        <choice value="top"/>
        <choice value="both"/>
        <choice value="isometric"/>
        <choice value="flight"/>
        <choice value="atari"/>
      </choices>
      <default>'both'</default>
      <summary>The visible views</summary>
    </key>
    <key name="show-marks" type="b">
      <default>true</default>
      <summary>Whether marks are drawn on the terrain</summary>
    </key>
    <key name="show-guides" type="b">
      <default>true</default>
      <summary>Whether the scale bar, north arrow and legend are drawn</summary>
    </key>
    <key name="show-inspector" type="b">
      <default>true</default>
      <summary>Whether the inspector is visible</summary>
    </key>
    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'system'</default>
      <summary>Light or dark style</summary>
    </key>
    <key name="export-category" type="s">
      <default>'heightmap'</default>
      <summary>The category that the export dialog showed last</summary>
    </key>
  </schema>
</schemalist>

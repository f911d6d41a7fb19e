<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-molehill">
    <comment>Molehill project</comment>
    <comment xml:lang="de">Molehill-Projekt</comment>
    <comment xml:lang="fr">projet Molehill</comment>
    <sub-class-of type="application/zip"/>
    <icon name="org.molehill.Molehill"/>
    <glob pattern="*.molehill"/>
  </mime-type>
</mime-info>

core_sources += files(
  'appearance.c',
  'atari-palette.c',
  'atari-settings.c',
  'export-layers.c',
  'export-options.c',
  'export-request.c',
  'viewpoint.c',
)

app_sources += files(
  'inspector.c',
  'region-options.c',
  'spec-rows.c',
  'tool-options.c',
  'tool-palette.c',
)

core_sources += files(
  'export-settings.c',
  'history.c',
  'layers-file.c',
  'layers.c',
  'marks-json.c',
  'mask-import.c',
  'order.c',
  'project.c',
  'rasters.c',
  'recipe-json.c',
  'sculpt-file.c',
)

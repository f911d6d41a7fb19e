core_sources += files(
  'field-names.c',
  'length-unit.c',
  'raster-source.c',
)

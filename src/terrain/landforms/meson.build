core_sources += files(
  'dunes.c',
  'karst.c',
  'landform-params.c',
  'overlay.c',
  'strata.c',
  'surface-fields.c',
  'surface-texture.c',
  'tectonics.c',
)

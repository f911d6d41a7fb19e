core_sources += files(
  'coarse-levels.c',
  'drainage-pass.c',
  'generator.c',
  'level-cache.c',
  'level.c',
  'method.c',
  'preview-blend.c',
  'region-mosaic.c',
  'region-shape.c',
  'stage-table.c',
)

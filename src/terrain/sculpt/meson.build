core_sources += files(
  'brush.c',
  'brush-ops.c',
  'brush-stroke.c',
  'brush-target.c',
  'composite.c',
  'layer-resample.c',
  'layer.c',
  'tile.c',
  'water-update.c',
)

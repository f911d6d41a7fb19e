core_sources += files(
  'base-terrain.c',
  'dem-blend.c',
  'erosion-refine.c',
  'fractal.c',
  'glacier.c',
  'incision.c',
  'level-params.c',
  'sediment.c',
  'strata.c',
  'tile-erosion.c',
)

core_sources += files(
  'atari-report.c',
  'engine-parameters.c',
  'job.c',
  'memory-estimate.c',
  'paths.c',
  'report.c',
  'texture-maps.c',
  'tile-layout.c',
  'tiled-raster.c',
  'triangulation.c',
)

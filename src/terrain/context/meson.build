core_sources += files(
  'build-context.c',
  'feature-index.c',
  'noise-seed.c',
  'region-blend.c',
  'region.c',
)

core_sources += files(
  'blending.c',
  'guide.c',
  'lattice.c',
  'matching.c',
  'patch-index.c',
  'patch.c',
  'pyramid.c',
  'synthesis.c',
)

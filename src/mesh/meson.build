core_sources += files(
  'mesh.c',
  'roam-errors.c',
  'roam.c',
  'tin.c',
  'triangle-error.c',
)

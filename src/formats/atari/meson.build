core_sources += files(
  'cad3d.c',
  'st-image.c',
)

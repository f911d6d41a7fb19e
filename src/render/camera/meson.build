core_sources += files(
  'camera.c',
  'isometric.c',
  'max-mipmap.c',
  'navigation.c',
  'perspective.c',
  'top.c',
)

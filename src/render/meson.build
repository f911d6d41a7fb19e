core_sources += files(
  'mesh-preview.c',
  'renderer.c',
)

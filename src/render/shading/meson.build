core_sources += files(
  'atmosphere.c',
  'lighting.c',
  'materials.c',
  'shader-hypsometric.c',
  'shader-natural.c',
  'shader.c',
)

core_sources += files(
  'biome-style.c',
  'land-cover.c',
  'palette.c',
  'scene-level.c',
  'scene.c',
  'sculpt-scene.c',
  'shadows.c',
  'sky-view.c',
  'surface-samples.c',
)

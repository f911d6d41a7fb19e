app_sources += files(
  'atari-view.c',
  'gl-renderer.c',
  'map-decorations.c',
  'map-view.c',
  'overlay.c',
  'perspective-view.c',
)

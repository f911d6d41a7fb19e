core_sources += files(
  'tree-renderer.c',
  'tree-scatter.c',
  'tree-sprite.c',
)

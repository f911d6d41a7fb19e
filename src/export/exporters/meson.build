core_sources += files(
  'atari-image.c',
  'cad3d.c',
  'heightmap.c',
  'image.c',
  'layer.c',
  'model.c',
  'print.c',
  'tree-list.c',
  'vector-map.c',
  'voxel-map.c',
)

core_sources += files(
  'gltf.c',
  'obj.c',
  'stl.c',
  'textured-mesh.c',
)

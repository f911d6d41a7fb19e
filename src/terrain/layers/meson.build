core_sources += files(
  'climate-layers.c',
  'flow-layers.c',
  'layer-registry.c',
  'layer.c',
  'surface-layers.c',
)

core_sources += files(
  'conflict.c',
  'height-bounds.c',
  'lake.c',
  'mask-constraint.c',
  'peak.c',
  'roughness.c',
  'shape.c',
  'valley-channel.c',
  'valley.c',
)

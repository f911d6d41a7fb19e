core_sources += files(
  'base-dem.c',
  'climate.c',
  'exemplar.c',
  'landform-scale.c',
  'mark-geometry.c',
  'mark.c',
  'preset.c',
  'spec-settings.c',
  'spec.c',
  'surface.c',
  'terrain.c',
  'water-mask.c',
)

core_sources += files(
  'biome.c',
  'climate-field.c',
  'climate-site.c',
  'snow.c',
  'talus.c',
  'zonal.c',
)

core_sources += files('loader.c')
gdal_sources += files(
  'bmp.c',
  'crs.c',
  'hdf5-guard.c',
  'metadata.c',
  'module.c',
  'orientation.c',
  'reader.c',
  'sandbox.c',
  'variables.c',
)

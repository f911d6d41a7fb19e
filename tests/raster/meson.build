unit_tests += {
  'raster': files('test-raster.c'),
}

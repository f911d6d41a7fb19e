unit_tests += {
  'mesh': files('test-mesh.c'),
}

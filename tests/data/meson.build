integration_tests += {
  'data': files('test-data.c'),
}

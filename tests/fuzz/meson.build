unit_tests += {
  'fuzz': files('test-fuzz.c', 'targets.c'),
}

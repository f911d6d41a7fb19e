unit_tests += {
  'base': files('test-base.c'),
  'pipeline-sync': files('test-pipeline-sync.c'),
}

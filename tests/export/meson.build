integration_tests += {
  'export': files('test-export.c', 'asymmetric-fixture.c'),
  'export-atari': files('test-atari.c', 'asymmetric-fixture.c'),
  'export-engines': files('test-engines.c', 'asymmetric-fixture.c'),
  'export-files': files('test-files.c', 'asymmetric-fixture.c'),
  'export-models': files('test-models.c', 'asymmetric-fixture.c'),
}

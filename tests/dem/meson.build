integration_tests += {
  'dem-file-sets': files('test-file-sets.c', 'fixtures.c'),
  'dem-formats': files('test-formats.c', 'fixtures.c'),
  'dem-import': files('test-import.c', 'fixtures.c'),
  'dem-interpretation': files('test-interpretation.c', 'fixtures.c'),
  'dem-repairs': files('test-repairs.c', 'fixtures.c'),
  'dem-text': files('test-text.c', 'fixtures.c'),
}

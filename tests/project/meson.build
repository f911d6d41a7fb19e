integration_tests += {
  'exemplar-files': files('test-exemplar-files.c'),
  'history': files('test-history.c'),
  'project': files('test-project.c'),
  'user-presets': files('test-user-presets.c'),
}

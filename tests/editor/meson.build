unit_tests += {
  'autosave': files('test-autosave.c', 'fixtures.c'),
  'document': files('test-document.c', 'fixtures.c'),
  'render-scheduler': files('test-render-scheduler.c'),
  'task': files('test-task.c'),
  'terrain-worker': files('test-terrain-worker.c'),
}

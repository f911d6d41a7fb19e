editor_sources += files(
  'autosave.c',
  'dem-preview.c',
  'document.c',
  'render-scheduler.c',
  'task.c',
  'terrain-worker.c',
  'unit-format.c',
)

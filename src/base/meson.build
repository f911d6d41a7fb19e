core_sources += files(
  'atomic-writer.c',
  'available-memory.c',
  'error.c',
  'file.c',
  'i18n.c',
  'memory-check.c',
  'number-format.c',
  'parallel.c',
  'pipeline-sync.c',
  'progress.c',
  'setting.c',
  'spelling.c',
)

core_sources += files(
  'format-table.c',
  'plan.c',
  'rebuild.c',
  'runner.c',
  'stale-files.c',
)

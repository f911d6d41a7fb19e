cli_sources += files(
  'arguments.c',
  'export.c',
  'import.c',
  'info.c',
  'main.c',
  'new.c',
  'project-options.c',
  'scale-options.c',
  'signals.c',
  'terminal.c',
)

core_sources += files(
  'ascii-grid.c',
  'matrix.c',
  'number-scanner.c',
  'text-table.c',
  'xyz.c',
)

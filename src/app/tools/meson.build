app_sources += files(
  'mark-overlay.c',
  'mark-tool.c',
  'measure-tool.c',
  'region-overlay.c',
  'sculpt-tool.c',
  'select-tool.c',
  'tool-manager.c',
  'tool-table.c',
  'tool.c',
)

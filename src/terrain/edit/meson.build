core_sources += files(
  'mark-erase.c',
  'mark-fill.c',
  'mark-handles.c',
)

core_sources += files(
  'palette-quantiser.c',
  'screen.c',
  'view-1988.c',
)

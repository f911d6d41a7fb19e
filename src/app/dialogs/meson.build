app_sources += files(
  'dem-import-dialog.c',
  'export-dialog.c',
  'export-report-view.c',
  'map-dimensions.c',
  'map-size-dialog.c',
  'new-map-dialog.c',
  'region-selection.c',
  'saved-exports-page.c',
  'seed-dialog.c',
  'shortcuts.c',
  'water-mask-dialog.c',
)

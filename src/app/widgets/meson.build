app_sources += files(
  'elevation-profile.c',
  'exemplar-row.c',
  'image-view.c',
  'modal-dialog.c',
  'palette-editor.c',
  'preset-row.c',
  'progress-row.c',
  'settings-form.c',
  'thumbnail-grid.c',
)

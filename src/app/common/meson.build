app_sources += files(
  'alerts.c',
  'file-dialogs.c',
  'image-surface.c',
  'preferences.c',
  'widget-utils.c',
)

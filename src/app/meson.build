app_sources += files(
  'application.c',
)

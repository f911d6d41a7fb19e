core_sources += files(
  'classifier.c',
  'flood-fill.c',
  'lettering.c',
  'pixels.c',
)

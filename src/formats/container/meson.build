core_sources += files(
  'archive.c',
  'json-syntax.c',
  'json.c',
  'temporary-directory.c',
  'zip.c',
)

core_sources += files(
  'image-reader.c',
  'png-writer.c',
  'svg-writer.c',
)

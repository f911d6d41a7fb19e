core_sources += files(
  'exr-reader.c',
  'exr-writer.c',
  'peerless.c',
  'png-reader.c',
  'radiance.c',
  'raw-reader.c',
  'raw-writer.c',
  'sidecar.c',
)

core_sources += files(
  'flow-accumulation.c',
  'flow-routing.c',
  'stream-power.c',
)

core_sources += files(
  'depression-breaching.c',
  'dry-depressions.c',
  'river-network.c',
)

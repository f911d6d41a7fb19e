core_sources += files(
  'connected-components.c',
  'contour.c',
  'distance-transform.c',
  'filter.c',
  'grid.c',
  'image.c',
  'least-cost-path.c',
  'mipmap.c',
  'polyline.c',
  'radial-edit.c',
  'resample.c',
)

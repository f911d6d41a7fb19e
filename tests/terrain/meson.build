unit_tests += {
  'brush-stroke': files('test-brush-stroke.c'),
  'generator': files('test-generator.c'),
  'mark-classes': files('test-mark-classes.c'),
}

integration_tests += {
  'eroded-method': files('test-eroded-method.c'),
  'exemplar-synthesis': files('test-exemplar-synthesis.c'),
  'landforms': files('test-landforms.c'),
  'mark-constraints': files('test-mark-constraints.c'),
  'mark-editing': files('test-mark-editing.c'),
  'mask-import': files('test-mask-import.c'),
  'regions': files('test-regions.c'),
  'sculpt-resampling': files('test-sculpt-resampling.c'),
}

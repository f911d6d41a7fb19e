x11 = dependency('x11', include_type: 'system')
xtest = dependency('xtst', include_type: 'system')

gui_driver = declare_dependency(
  link_with: static_library('gui-driver',
    'export-driver.c', 'widget-driver.c', 'window-driver.c', 'x-display.c',
    dependencies: [support, app, x11, xtest],
  ),
  dependencies: [support, app, x11, xtest],
)

# Slowest first, which is the order in which they start. Each program has its own X server.
gui_tests = {
  'random-input': files('test-random-input.c'),
  'export-dialog': files('test-export-dialog.c', '../export/asymmetric-fixture.c'),
  'workflows': files('test-workflows.c'),
  'editing': files('test-editing.c'),
  'perspective-view': files('test-perspective-view.c'),
  'process': files('test-process.c'),
  'dem-import-dialog': files('test-dem-import-dialog.c', '../dem/fixtures.c'),
  'desktop': files('test-desktop.c'),
  'exemplars': files('test-exemplars.c'),
  'panels': files('test-panels.c'),
  'region-tool': files('test-region-tool.c'),
  'saving': files('test-saving.c'),
  'setting-rows': files('test-setting-rows.c'),
  'small-screen': files('test-small-screen.c'),
}

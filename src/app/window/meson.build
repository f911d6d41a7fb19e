app_sources += files(
  'dem-controller.c',
  'edit-actions.c',
  'image-controller.c',
  'map-transform-task.c',
  'open-controller.c',
  'recent-files.c',
  'reexport-controller.c',
  'save-controller.c',
  'task-tracker.c',
  'window-state.c',
  'window.c',
)

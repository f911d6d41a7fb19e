# Everything but src/app builds without GTK.
core_sources = []
gdal_sources = []
cli_sources = []
editor_sources = []
app_sources = []
subdir('app')
subdir('app/common')
subdir('app/dialogs')
subdir('app/panels')
subdir('app/tools')
subdir('app/views')
subdir('app/widgets')
subdir('app/window')
subdir('atari')
subdir('base')
subdir('cli')
subdir('dem')
subdir('editor')
subdir('export')
subdir('export/common')
subdir('export/exporters')
subdir('formats/atari')
subdir('formats/container')
subdir('formats/gdal')
subdir('formats/heightmap')
subdir('formats/image')
subdir('formats/model')
subdir('formats/source')
subdir('formats/text')
subdir('hydrology')
subdir('mesh')
subdir('project')
subdir('raster')
subdir('render')
subdir('render/camera')
subdir('render/scene')
subdir('render/shading')
subdir('render/vegetation')
subdir('settings')
subdir('terrain/climate')
subdir('terrain/context')
subdir('terrain/edit')
subdir('terrain/exemplar')
subdir('terrain/generate')
subdir('terrain/landforms')
subdir('terrain/layers')
subdir('terrain/marks')
subdir('terrain/mask')
subdir('terrain/model')
subdir('terrain/sculpt')
subdir('terrain/stages')
subdir('terrain/water')

core_dependencies = [math, gio, gmodule, json, archive, png, pixbuf, exr]
core_library = static_library('molehill', core_sources, editor_sources,
  include_directories: includes,
  dependencies: core_dependencies,
)

gdal_module = shared_module('molehill-gdal',
  gdal_sources,
  files('base/error.c', 'base/file.c', 'raster/grid.c', 'base/parallel.c', 'formats/source/field-names.c',
        'formats/source/length-unit.c', 'formats/source/raster-source.c'),
  include_directories: includes,
  dependencies: [math, gio, gmodule, gdal, hdf5],
  c_args: '-D_LARGEFILE64_SOURCE', # for VSIStatBufL
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: module_dir,
)

core = declare_dependency(
  link_with: core_library,
  include_directories: includes,
  dependencies: core_dependencies,
  # GModule finds the GDAL module through the program's RPATH; it would not see a RUNPATH.
  link_args: '-Wl,--disable-new-dtags',
)
module_build_dir = meson.current_build_dir()

# GLib is not built for ThreadSanitizer, which must therefore be told of its locks and queues.
tsan_hints = static_library('tsan-hints', '../tests/support/tsan-hints.c', dependencies: gio)
race_hints = get_option('b_sanitize') == 'thread' ? [tsan_hints] : []

cli = executable('molehill-cli',
  cli_sources,
  link_whole: race_hints,
  dependencies: core,
  build_rpath: module_build_dir,
  install_rpath: module_dir,
  install: true,
)

app_library = static_library('molehill-app', app_sources, dependencies: [core, gtk, adwaita, epoxy])
app = declare_dependency(link_with: app_library, dependencies: [core, gtk, adwaita, epoxy])

editor = executable('molehill', 'app/main.c', resources,
  link_whole: race_hints,
  link_depends: compiled_schema,
  dependencies: app,
  build_rpath: module_build_dir,
  install_rpath: module_dir,
  install: true,
)

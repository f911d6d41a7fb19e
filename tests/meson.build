test_arguments = [
  '-DSOURCE_DIR="@0@"'.format(meson.project_source_root()),
  '-DPROGRAM_DIR="@0@"'.format(module_build_dir),
]

support = declare_dependency(
  link_whole: race_hints,
  link_with: static_library('support',
    'support/mark-constraints.c', 'support/random-spec.c', 'support/support.c',
    c_args: test_arguments,
    dependencies: core,
  ),
  compile_args: test_arguments,
  include_directories: '.',
  dependencies: core,
)

test_environment = {
  'G_SLICE': 'always-malloc',
  'GIO_USE_VFS': 'local',
  'GDAL_PAM_ENABLED': 'NO',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
  'TSAN_OPTIONS': 'halt_on_error=1:suppressions=' + meson.current_source_dir() / 'races.supp',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
}

# Each directory adds {name: sources} entries, which become the programs test-NAME.
unit_tests = {}        # library code in one process, a few seconds each
integration_tests = {} # molehill-cli, other tools, or exhaustive sweeps
subdir('base')
subdir('cli')
subdir('data')
subdir('dem')
subdir('editor')
subdir('export')
subdir('fuzz')
subdir('guard')
subdir('gui')
subdir('hydrology')
subdir('mesh')
subdir('project')
subdir('raster')
subdir('render')
subdir('settings')
subdir('terrain')

foreach suite, suite_tests : {'unit': unit_tests, 'integration': integration_tests}
  foreach name, sources : suite_tests
    test(name,
      executable('test-' + name, sources, dependencies: support, build_rpath: module_build_dir),
      suite: suite,
      depends: suite == 'unit' ? [cli, gdal_module] : [cli, gdal_module, editor],
      env: test_environment,
      protocol: 'tap',
      timeout: 900,
    )
  endforeach
endforeach

foreach name, sources : gui_tests
  program = executable('test-' + name, sources, resources,
    dependencies: gui_driver,
    build_rpath: module_build_dir,
  )
  foreach arguments : name == 'perspective-view' ? [[], ['opengl']] : [[]]
    test('-'.join([name] + arguments), program,
      args: arguments,
      suite: 'gui',
      priority: 1,
      depends: [cli, gdal_module, editor, compiled_schema, translations[0]],
      # GTK leaks. /process/session-exits-cleanly checks the editor for leaks.
      env: test_environment + {'ASAN_OPTIONS': 'detect_leaks=0'},
      protocol: 'tap',
      timeout: 900,
    )
  endforeach
endforeach

timing = declare_dependency(
  link_with: static_library('timing', 'bench/timing.c', dependencies: support),
  dependencies: support,
)
stb = dependency('stb', required: false, include_type: 'system')
if stb.found()
  executable('bench', 'bench/bench.c', dependencies: [timing, stb], build_rpath: module_build_dir)
endif
foreach name : ['features', 'window']
  executable('bench-' + name, 'bench/bench-@0@.c'.format(name), resources,
    dependencies: [timing, gui_driver],
    build_rpath: module_build_dir,
  )
endforeach
foreach name : ['export', 'render', 'sculpt']
  executable('bench-' + name, 'bench/bench-@0@.c'.format(name), dependencies: timing)
endforeach

# An executable only for build-aux/fuzz. Other builds compile it so that it gets their warnings.
build_target('fuzzer', 'fuzz/fuzz.c', 'fuzz/targets.c',
  target_type: is_fuzz_build ? 'executable' : 'static_library',
  link_args: '-fsanitize=fuzzer',
  include_directories: '.',
  dependencies: core,
)

test('install', find_program('check-install'),
  suite: 'integration',
  args: [meson.project_build_root(), get_option('prefix'), module_dir, get_option('b_sanitize')],
  depends: [cli, editor, gdal_module, compiled_schema, translations[0], desktop_files],
  env: test_environment,
  timeout: 300,
)

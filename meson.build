project('molehill', 'c',
  version: '0.1.0',
  meson_version: '>= 1.0.0',
  # Meson 1.0 knows C23 only by its draft name, gnu2x.
  default_options: ['c_std=gnu2x', 'buildtype=release', 'warning_level=2'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

# build-aux/fuzz needs libFuzzer, which only Clang has.
is_fuzz_build = '-fsanitize=fuzzer-no-link' in get_option('c_args')
compiler = is_fuzz_build ? {'id': 'clang', 'version': '22'} : {'id': 'gcc', 'version': '16'}
if cc.get_id() != compiler['id'] or cc.version().version_compare('<' + compiler['version'])
  error('Molehill requires @0@ @1@ or later, but the C compiler is @2@ @3@.'.format(
          compiler['id'], compiler['version'], cc.get_id(), cc.version()),
        'Set CC and use a new build directory. build-aux/install-gcc installs GCC 16.')
endif
if get_option('c_std') not in ['gnu2x', 'gnu23']
  error('Molehill is written in C23, but c_std is @0@. Use gnu2x.'.format(get_option('c_std')))
endif

app_id = 'org.molehill.Molehill'
module_dir = get_option('prefix') / get_option('libdir') / 'molehill'

# The minimum versions are also the newest whose API may be called.
versions = {'GLIB': '2.74', 'GDK': '4.8', 'ADW': '1.2'}

config = configuration_data()
config.set_quoted('MH_APP_ID', app_id)
config.set_quoted('MH_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', 'molehill')
configure_file(output: 'config.h', configuration: config)

foreach library, version : versions
  macro = '@0@_VERSION_@1@'.format(library, version.underscorify())
  add_project_arguments(
    '-D@0@_VERSION_MIN_REQUIRED=@1@'.format(library, macro),
    '-D@0@_VERSION_MAX_ALLOWED=@1@'.format(library, macro),
    language: 'c')
endforeach

add_project_arguments('-DG_LOG_DOMAIN="molehill"', cc.get_supported_arguments(
  # These let the compiler vectorise without changing any result. Fused multiply-adds would
  # change results from one processor to the next.
  '-fopenmp-simd', '-fno-math-errno', '-fno-trapping-math', '-ffp-contract=off',
  '-Wno-missing-field-initializers',
  '-Wfloat-conversion', '-Wformat=2', '-Wmissing-prototypes', '-Wpointer-arith', '-Wshadow',
  '-Wstrict-prototypes', '-Wundef', '-Wvla', '-Wwrite-strings',
), language: 'c')

math = cc.find_library('m')
gio = dependency('gio-2.0', version: '>=' + versions['GLIB'], include_type: 'system')
gmodule = dependency('gmodule-no-export-2.0', include_type: 'system')
json = dependency('json-glib-1.0', include_type: 'system')
archive = dependency('libarchive', include_type: 'system')
png = dependency('libpng', include_type: 'system')
pixbuf = dependency('gdk-pixbuf-2.0', include_type: 'system')
gdal = dependency('gdal', include_type: 'system')
hdf5 = dependency('hdf5', method: 'pkg-config', include_type: 'system')
# Only its C library is called, so --as-needed drops the C++ ones, which are slow to load.
exr = dependency('OpenEXR', include_type: 'system')
epoxy = dependency('epoxy', include_type: 'system')
gtk = dependency('gtk4', version: '>=' + versions['GDK'], include_type: 'system')
adwaita = dependency('libadwaita-1', version: '>=' + versions['ADW'], include_type: 'system')

includes = include_directories('.', 'src')

subdir('data')
subdir('po')
subdir('ui')
subdir('src')
subdir('tests')

gnome.post_install(glib_compile_schemas: true, update_desktop_database: true,
                   update_mime_database: true)

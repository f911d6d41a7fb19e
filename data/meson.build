install_data('icons' / app_id + '.svg',
  install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps',
)

desktop_files = []
foreach name, type_and_directory : {
  app_id + '.desktop': ['desktop', 'applications'],
  app_id + '.metainfo.xml': ['xml', 'metainfo'],
}
  desktop_files += i18n.merge_file(
    input: name + '.in',
    output: name,
    type: type_and_directory[0],
    po_dir: '../po',
    install: true,
    install_dir: get_option('datadir') / type_and_directory[1],
  )
endforeach

install_data(app_id + '.mime.xml', rename: app_id + '.xml',
  install_dir: get_option('datadir') / 'mime/packages',
)
install_data(app_id + '.thumbnailer', install_dir: get_option('datadir') / 'thumbnailers')
install_data('molehill-cli.bash', rename: 'molehill-cli',
  install_dir: get_option('datadir') / 'bash-completion/completions',
)
install_man('molehill.1', 'molehill-cli.1')
install_subdir('../docs', strip_directory: true, install_dir: get_option('datadir') / 'doc/molehill')

install_subdir('samples', install_dir: get_option('datadir') / 'molehill')

schema = app_id + '.gschema.xml'
install_data(schema, install_dir: get_option('datadir') / 'glib-2.0/schemas')
compiled_schema = custom_target(
  output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', '--targetdir', '@OUTDIR@',
            meson.current_source_dir()],
  depend_files: schema,
  install: true,
  install_dir: get_option('datadir') / 'molehill',
)

# The programs look for their data in ../share. These links make that true in the build tree too.
share = meson.project_build_root() / 'share'
run_command('mkdir', '-p', share / 'molehill', check: true)
foreach name, target : {
  'locale': meson.project_build_root() / 'po',
  'molehill/gschemas.compiled': compiled_schema.full_path(),
  'molehill/samples': meson.current_source_dir() / 'samples',
}
  run_command('ln', '-sfn', target, share / name, check: true)
endforeach

resources = gnome.compile_resources('resources', 'molehill.gresource.xml',
  source_dir: ['.', '../data/icons'],
)

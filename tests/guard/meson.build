integration_tests += {
  'public-names': files('test-public-names.c'),
  'terrain-checksums': files('test-terrain-checksums.c'),
}

test('layers', find_program('check_layers.py'), suite: 'unit', protocol: 'tap', timeout: 120)

integration_tests += {
  'cli': files('test-cli.c'),
  'safety': files('test-safety.c', 'process-tracer.c', '../export/asymmetric-fixture.c'),
}

unit_tests += {
  'flow-routing': files('test-flow-routing.c'),
  'stream-power': files('test-stream-power.c'),
}

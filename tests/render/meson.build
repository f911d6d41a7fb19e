unit_tests += {'cameras': files('test-cameras.c')}
integration_tests += {'climate': files('test-climate.c'), 'renderer': files('test-renderer.c')}

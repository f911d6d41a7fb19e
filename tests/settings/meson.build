unit_tests += {'settings': files('test-settings.c')}

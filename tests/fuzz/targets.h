/* Fuzz targets for the project's own parsers. build-aux/fuzz runs them under libFuzzer, and
 * test-fuzz replays the stored inputs. */
#pragma once

#include <glib.h>

typedef struct {
  const char *name;
  void (*run)(GBytes *input);
} FuzzTarget;

/* Ends with a nullptr name. */
extern const FuzzTarget fuzz_targets[];

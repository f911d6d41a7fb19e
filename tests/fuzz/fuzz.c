/* libFuzzer's entry point, which runs the target that $FUZZ_TARGET names. */
#include "fuzz/targets.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GBytes) input = g_bytes_new(data, size);
  const FuzzTarget *target = fuzz_targets;
  while (g_strcmp0(target->name, g_getenv("FUZZ_TARGET")) != 0)
    g_assert_nonnull((target++)->name);
  if (size > 0) /* an empty file never reaches a parser */
    target->run(input);
  return 0;
}

/* Replays the fuzzer's seed corpus and the inputs that once made a target fail. Each file's
 * name starts with that of its target. The targets hold the assertions. */
#include "fuzz/targets.h"
#include "support/support.h"

static void
replay_inputs(gconstpointer data) {
  const FuzzTarget *target = data;
  int input_count = 0;
  for (const char *const *corpus_name = (const char *[]){"seeds", "found", nullptr}; *corpus_name;
       corpus_name++) {
    g_autofree char *directory = g_build_filename(SOURCE_DIR, "tests/fuzz", *corpus_name, nullptr);
    g_autoptr(GDir) files = g_dir_open(directory, 0, nullptr);
    for (const char *name; (name = g_dir_read_name(files));) {
      g_autofree char *path = g_build_filename(directory, name, nullptr);
      if (!g_str_has_prefix(name, target->name))
        continue;
      g_autoptr(GBytes) input = test_read_file(path);
      g_test_message("%s", name);
      target->run(input);
      input_count++;
    }
  }
  g_assert_cmpint(input_count, >, 0);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  for (const FuzzTarget *target = fuzz_targets; target->name; target++) {
    g_autofree char *path = g_strconcat("/fuzz/", target->name, nullptr);
    g_test_add_data_func(path, target, replay_inputs);
  }
  return test_run_all();
}

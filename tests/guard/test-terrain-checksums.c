/* The generator's output, bit for bit. A change to terrain-checksums.txt needs a higher
 * MH_GENERATOR_VERSION, so that the editor warns before it replaces a project's stored terrain. */
#include "support/support.h"

#include <string.h>

#define CHECKSUMS_PATH SOURCE_DIR "/tests/guard/terrain-checksums.txt"

/* Each line has the generator's version, a checksum, and arguments for molehill-cli. */
static void
test_terrain_is_unchanged(gconstpointer line) {
  g_auto(GStrv) fields = g_strsplit(line, " ", 3);
  g_autofree char *mark_kind =
      g_str_has_prefix(fields[2], "mark ") ? g_strdup(fields[2] + strlen("mark ")) : nullptr;
  test_check_command("ln -sfn '%s' source", SOURCE_DIR);
  if (mark_kind) {
    g_autoptr(GBytes) json = test_format_json(
        "{'size': 300, 'ground': 'coast', 'marks': [{'kind': '%s', 'radius': 2500, 'height': 700, 'amount': 0.9,"
        " 'points': [[9000, 8000], [14000, 15000, 0.7], [21000, 24000]]}]}",
        mark_kind);
    g_assert_true(g_file_set_contents("mark.json", g_bytes_get_data(json, nullptr),
                                      (gssize)g_bytes_get_size(json), nullptr));
  }
  test_check_command("molehill-cli %s terrain.molehill",
                     mark_kind ? "new --from mark.json" : fields[2]);
  test_check_command("molehill-cli export terrain.molehill larger.r32 --size 600");
  g_autofree char *version = test_capture_output(
      "unzip -p terrain.molehill land.json | sed -n 's/.*\"generator\" : \\([0-9]*\\).*/\\1/p'");
  g_autofree char *checksum = test_capture_output(
      "unzip -Z1 terrain.molehill | grep r32 | sort | xargs -n1 unzip -p terrain.molehill | cat - larger.r32 | md5sum | cut -c-32");
  g_assert_cmpstr(g_strchomp(checksum), ==, fields[1]);
  g_assert_cmpstr(g_strchomp(version), ==, fields[0]);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_autofree char *table = test_capture_output("cat '%s'", CHECKSUMS_PATH);
  g_auto(GStrv) lines = g_strsplit(g_strchomp(table), "\n", 0);
  for (int i = 0; lines[i]; i++) {
    g_autofree char *path = g_strdup_printf("/terrain-checksums/line-%d", i + 1);
    g_test_add_data_func(path, lines[i], test_terrain_is_unchanged);
  }
  return test_run_all();
}

/* The keys, options and words that users' files and scripts depend on. A name may be added to
 * public-names.txt. Removing or changing one needs an upgrade step in docs/changelog.md. */
#include "formats/container/json.h"
#include "support/support.h"

#include <string.h>

/* Adds a line for each option of a command, with the words that it accepts. */
static void
list_options(GPtrArray *names, const char *command) {
  g_autofree char *help = test_capture_output("molehill-cli %s --help", command);
  g_autoptr(GRegex) pattern = g_regex_new("^ +(--[a-z0-9-]+).*?(?:(?:one|any) of ([a-z0-9, -]+))?$",
                                          G_REGEX_MULTILINE, 0, nullptr);
  g_autoptr(GMatchInfo) match = nullptr;
  for (g_regex_match(pattern, help, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, nullptr)) {
    g_autofree char *option = g_match_info_fetch(match, 1);
    g_autofree char *words = g_match_info_fetch(match, 2);
    g_ptr_array_add(names,
                    g_strchomp(g_strdup_printf("%s %s %s", command, option, words ? words : "")));
  }
}

static void
list_keys(GPtrArray *names, const char *prefix, JsonNode *node) { // NOLINT(misc-no-recursion)
  JsonArray *array = mh_json_get_array(node);
  for (guint i = 0; array && i < json_array_get_length(array); i++)
    list_keys(names, prefix, json_array_get_element(array, i));
  JsonObject *object = mh_json_get_object(node);
  g_autoptr(GList) keys = object ? json_object_get_members(object) : nullptr;
  for (const GList *key = keys; key; key = key->next) {
    char *path = g_strdup_printf("%s %s", prefix, (const char *)key->data);
    g_ptr_array_add(names, path);
    list_keys(names, path, json_object_get_member(object, key->data));
  }
}

static void
list_json_keys(GPtrArray *names, const char *prefix, const char *command) {
  g_autofree char *text = test_capture_output("%s", command);
  g_autoptr(JsonNode) root = json_from_string(text, nullptr);
  g_assert_nonnull(root);
  list_keys(names, prefix, root);
}

static void
list_lines(GPtrArray *names, const char *prefix, const char *command) {
  g_autofree char *text = test_capture_output("%s", command);
  g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", 0);
  for (char **line = lines; *line; line++)
    g_ptr_array_add(names, g_strjoin(" ", prefix, *line, nullptr));
}

static GPtrArray *
list_public_names(void) {
  GPtrArray *names = g_ptr_array_new_null_terminated(0, g_free, true);
  for (const char *const *command =
           (const char *[]){"new", "import", "info", "export", "rebuild", nullptr};
       *command; command++)
    list_options(names, *command);

  test_check_command("molehill-cli new marks.molehill --from '%s/tests/guard/every-mark.json'",
                     SOURCE_DIR);
  test_check_command(
      "molehill-cli new masked.molehill --from marks.molehill --mask '%s/data/samples/continent-coast.png'",
      SOURCE_DIR);
  test_check_command("molehill-cli import '%s/data/samples/jacksboro.tif' dem.molehill --size 33",
                     SOURCE_DIR);
  test_check_command("molehill-cli export masked.molehill unity.raw --for unity --remember");
  test_check_command("molehill-cli export marks.molehill unreal.r16 --for unreal");
  test_check_command("molehill-cli export marks.molehill godot.r16 --for godot");
  list_json_keys(names, "project.json", "unzip -p masked.molehill project.json");
  list_json_keys(names, "project.json", "unzip -p dem.molehill project.json");
  test_check_command(
      "molehill-cli new exemplar.molehill --exemplar '%s/data/samples/jacksboro.tif' --size 33",
      SOURCE_DIR);
  list_json_keys(names, "project.json", "unzip -p exemplar.molehill project.json");
  list_json_keys(names, "info.json", "molehill-cli info --json exemplar.molehill");
  test_write_file("region.json",
                  "{'size': 33, 'marks': [{'kind': 'region', 'points': [[0, 0]],"
                  "'radius': 1, 'preset': 'dunes', 'climate': 'arid', 'relief': 9}]}");
  test_check_command("molehill-cli new region.molehill --from region.json");
  list_json_keys(names, "project.json", "unzip -p region.molehill project.json");
  list_json_keys(names, "land.json", "unzip -p dem.molehill land.json");
  list_json_keys(names, "sidecar", "cat unity.raw.json");
  list_json_keys(names, "sidecar", "cat unreal.r16.json");
  list_json_keys(names, "sidecar", "cat godot.r16.json");
  list_json_keys(names, "info.json", "molehill-cli info --json dem.molehill");
  list_json_keys(names, "info.json",
                 "molehill-cli info --json '" SOURCE_DIR "/data/samples/jacksboro.tif'");
  list_lines(names, "member",
             "unzip -Z1 marks.molehill && unzip -Z1 masked.molehill && unzip -Z1 dem.molehill");
  list_lines(names, "extension",
             "molehill-cli export marks.molehill none 2>&1 | grep -o ' \\.[a-z0-9]*' | tr -d ' '");
  return names;
}

static void
test_public_names_are_unchanged(void) {
  g_autoptr(GPtrArray) actual = list_public_names();
  g_autofree char *text = g_strjoinv("\n", (GStrv)actual->pdata);
  g_assert_true(g_file_set_contents("actual.txt", text, -1, nullptr));
  g_autofree char *difference = test_capture_output(
      "sort -u actual.txt | diff '%s/tests/guard/public-names.txt' - || true", SOURCE_DIR);
  g_assert_cmpstr(difference, ==, nullptr);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/public-names/are-unchanged", test_public_names_are_unchanged);
  return test_run_all();
}

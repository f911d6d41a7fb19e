/* The translations and the sample projects that are installed with the programs. */
#include "support/support.h"

static void
test_translatable_files_are_listed(void) {
  g_auto(TestCommandResult) unlisted = test_run_command(
      "cd '%s'; grep -rlE '\\b[NC]?_\\(|translatable=' src ui | grep -vxFf po/POTFILES >&2",
      SOURCE_DIR);
  g_assert_cmpstr(unlisted.stderr_text, ==, nullptr);
}

static void
test_translations_are_complete(void) {
  test_check_command(
      "xgettext --from-code=UTF-8 -k_ -kN_ -kC_:1c,2 -kg_dngettext:2,3 -D '%s' -f '%s/po/POTFILES' -o all.pot",
      SOURCE_DIR, SOURCE_DIR);
  g_autofree char *listing = test_capture_output("grep -v '^#' '%s/po/LINGUAS'", SOURCE_DIR);
  g_auto(GStrv) languages = g_strsplit(g_strstrip(listing), "\n", 0);
  for (GStrv language = languages; *language; language++) {
    test_check_command("msgfmt --check-format -o /dev/null '%s/po/%s.po'", SOURCE_DIR, *language);
    test_check_command("msgcmp '%s/po/%s.po' all.pot", SOURCE_DIR, *language);
  }
}

static void
test_samples_have_no_conflicts(void) {
  g_autofree char *listing = test_list_files(SOURCE_DIR "/data/samples", "*.json");
  g_auto(GStrv) names = g_strsplit(listing, " ", 0);
  g_assert_nonnull(names[0]);
  for (GStrv name = names; *name; name++) {
    g_autofree char *output = test_capture_output(
        "molehill-cli new sample.molehill --from '%s/data/samples/%s' --size 257 2>&1", SOURCE_DIR,
        *name);
    g_assert_cmpstr(output, ==, nullptr);
  }
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/data/translatable-files-are-listed", test_translatable_files_are_listed);
  g_test_add_func("/data/translations-are-complete", test_translations_are_complete);
  g_test_add_func("/data/samples-have-no-conflicts", test_samples_have_no_conflicts);
  return test_run_all();
}

/* Saving, autosaves and confirmations: no edit is lost, in the window or on disk. */
#include "gui/window-driver.h"

static const char CONFLICT_TITLE[] = "File Changed on Disk";

static void
commit_seed(MhWindow *window, int seed) {
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_copy(gui_get_spec(window));
  spec->seed = seed;
  mh_document_commit_edit(mh_window_get_document(window), "New Seed", spec, nullptr, false);
}

static bool
is_modified(MhWindow *window) {
  return mh_history_is_modified(mh_document_get_history(mh_window_get_document(window)));
}

static void
save_and_wait(MhWindow *window) {
  gui_activate_action(window, "save");
  gui_wait_until_idle(window);
}

static void
assert_saved_seed(const char *path, int seed) {
  g_autoptr(MhProject) project = test_load_project(path);
  g_assert_cmpint(project->spec->seed, ==, seed);
}

static void
test_two_windows_on_one_file(void) {
  test_check_command("molehill-cli new both.molehill --size 65");
  MhWindow *first = gui_open_window("both.molehill");
  MhWindow *second =
      mh_window_new(gui_get_application(), (const char *[]){"both.molehill", nullptr});
  gui_wait_until_idle(second);
  for (int seed = 2; seed <= 3; seed++) {
    commit_seed(second, seed);
    save_and_wait(second);
    assert_saved_seed("both.molehill", seed);
  }
  gui_close_window(second);

  commit_seed(first, 4);
  save_and_wait(first);
  gui_click_button(gui_focus_window(CONFLICT_TITLE), "Cancel");
  assert_saved_seed("both.molehill", 3);
  g_assert_true(is_modified(first));

  save_and_wait(first);
  gui_click_button(gui_focus_window(CONFLICT_TITLE), "Save As…");
  gui_choose_file(first, "Save As", "mine.molehill");
  assert_saved_seed("both.molehill", 3);
  assert_saved_seed("mine.molehill", 4);
  gui_close_window(first);
}

static void
test_closing_after_a_change_by_the_command_line(void) {
  test_check_command("molehill-cli new closed.molehill --size 65");
  MhWindow *window = gui_open_window("closed.molehill");
  commit_seed(window, 2);
  test_check_command("molehill-cli new closed.molehill --size 65 --seed 3");
  gui_send_shortcuts("ctrl+w");
  gui_click_button(gui_focus_window("Save Changes?"), "Save");
  GtkWindow *dialog = gui_focus_window(CONFLICT_TITLE);
  assert_saved_seed("closed.molehill", 3);
  gui_click_button(dialog, "Replace");
  TEST_WAIT_UNTIL(!gtk_application_get_windows(gui_get_application()));
  assert_saved_seed("closed.molehill", 2);
}

/* Writes a stale autosave of `path` with `seed`, as after a crash. */
static void
write_stale_autosave(const char *path, int seed) {
  MhWindow *window = gui_open_window(path);
  commit_seed(window, seed);
  mh_window_flush_autosave(window);
  test_check_command("cp -r .state/molehill/unsaved kept");
  gui_close_window(window);
  test_check_command("mv kept/* .state/molehill/unsaved");
  test_check_command("rmdir kept");
}

static MhWindow *
restore_autosave(const char *expected_pattern) {
  MhWindow *window = gui_open_window(nullptr);
  mh_window_offer_autosave_restore(window);
  GtkWindow *dialog = gui_focus_window("Restore Autosave?");
  g_assert_true(g_regex_match_simple(
      expected_pattern, adw_message_dialog_get_body(ADW_MESSAGE_DIALOG(dialog)), 0, 0));
  gui_click_button(dialog, "Restore");
  TEST_WAIT_UNTIL(is_modified(window));
  gui_wait_until_idle(window);
  return window;
}

static void
test_restored_autosave_saves_to_an_unchanged_file(void) {
  test_check_command("molehill-cli new same.molehill --size 65");
  test_check_command("touch -d '2020-02-03 04:05' same.molehill");
  write_stale_autosave("same.molehill", 2);
  MhWindow *window =
      restore_autosave("same\nAutosave: [-0-9]{10} [:0-9]{5}\nFile: 2020-02-03 04:05$");
  save_and_wait(window);
  assert_saved_seed("same.molehill", 2);
  assert_file_list(".state/molehill/unsaved", "*", "");
  gui_close_window(window);
}

static void
test_restored_autosave_saves_under_another_name(void) {
  test_check_command("molehill-cli new origin.molehill --size 65");
  write_stale_autosave("origin.molehill", 2);
  MhWindow *window = restore_autosave("origin\n");
  gui_wait_for_title(window, "• origin");
  gui_send_shortcuts("ctrl+shift+s");
  gui_choose_file(window, "Save As", "restored");
  gui_wait_for_title(window, "restored");
  assert_saved_seed("restored.molehill", 2);
  assert_saved_seed("origin.molehill", 1);
  assert_file_list(".state/molehill/unsaved", "*", "");
  gui_close_window(window);
}

static void
test_restored_autosave_detects_a_newer_file(void) {
  /* An autosave of the first release has no stamp. */
  for (int has_stamp = 0; has_stamp < 2; has_stamp++) {
    test_check_command("molehill-cli new newer.molehill --size 65");
    write_stale_autosave("newer.molehill", 2);
    test_check_command("molehill-cli new newer.molehill --size 65 --seed 3");
    if (!has_stamp)
      test_check_command("rm .state/molehill/unsaved/*/stamp");
    MhWindow *window = restore_autosave(has_stamp ? "with other changes" : "File: ");
    save_and_wait(window);
    gui_click_button(gui_focus_window(CONFLICT_TITLE), "Cancel");
    assert_saved_seed("newer.molehill", 3);
    test_check_command("ls .state/molehill/unsaved/*/work.molehill");
    gui_close_window(window);
  }
}

static void
test_failed_save_keeps_the_autosave(void) {
  test_check_command("mkdir gone");
  test_check_command("molehill-cli new gone/a.molehill --size 65");
  MhWindow *window = gui_open_window("gone/a.molehill");
  commit_seed(window, 2);
  mh_window_flush_autosave(window);
  test_check_command("rm -r gone");
  save_and_wait(window);
  gui_click_button(gui_focus_window("Could Not Save"), "Close");
  g_assert_true(is_modified(window));
  test_check_command("ls .state/molehill/unsaved/*/work.molehill");
  gui_close_window(window);
}

static void
test_cancelled_or_failed_open_keeps_the_edits(void) {
  test_write_file("invalid.molehill", "invalid");
  MhWindow *window = gui_open_json("{'size': 65}");
  commit_seed(window, 2);
  gui_send_shortcuts("ctrl+n");
  gui_dismiss_dialog("Save Changes?");
  gui_wait_for_title(window, "• map");

  gui_send_shortcuts("ctrl+o");
  gui_focus_window("Save Changes?");
  gui_send_shortcuts("alt+d");
  gui_submit_file_chooser("Open", "invalid.molehill");
  gui_focus_window("Could Not Open");
  gui_send_shortcuts("Return");
  TEST_WAIT_UNTIL(!gui_lookup_window("Could Not Open"));
  gui_wait_for_title(window, "• map");
  g_assert_cmpint(gui_get_spec(window)->seed, ==, 2);
  gui_close_window(window);
}

static void
test_cancelled_close_is_not_resumed(void) {
  test_check_command("cp '%s/data/samples/continent-coast.png' coast.png", SOURCE_DIR);
  MhWindow *window = gui_open_json("{'size': 65}");
  commit_seed(window, 2);
  gui_send_shortcuts("ctrl+w");
  gui_dismiss_dialog("Save Changes?");
  mh_window_load_water_mask(window, "coast.png");
  gui_wait_until_idle(window);
  g_assert_nonnull(gui_get_spec(window)->mask);
  g_assert_null(gui_lookup_window("Save Changes?"));
  gui_close_window(window);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  gui_start_application((GuiOptions){});
  g_test_add_func("/saving/two-windows-on-one-file", test_two_windows_on_one_file);
  g_test_add_func("/saving/closing-after-a-change-by-the-command-line",
                  test_closing_after_a_change_by_the_command_line);
  g_test_add_func("/saving/restored-autosave-saves-to-an-unchanged-file",
                  test_restored_autosave_saves_to_an_unchanged_file);
  g_test_add_func("/saving/restored-autosave-saves-under-another-name",
                  test_restored_autosave_saves_under_another_name);
  g_test_add_func("/saving/restored-autosave-detects-a-newer-file",
                  test_restored_autosave_detects_a_newer_file);
  g_test_add_func("/saving/failed-save-keeps-the-autosave", test_failed_save_keeps_the_autosave);
  g_test_add_func("/saving/cancelled-or-failed-open-keeps-the-edits",
                  test_cancelled_or_failed_open_keeps_the_edits);
  g_test_add_func("/saving/cancelled-close-is-not-resumed", test_cancelled_close_is_not_resumed);
  return test_run_all();
}

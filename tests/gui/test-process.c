/* The editor as a separate process: start-up, exit status, signals, crashes and leaks. */
#include "gui/window-driver.h"

#include <signal.h>

static const char AUTOSAVE_DIRECTORY[] = ".state/molehill/unsaved";
static const char RESTORE_TITLE[] = "Restore Autosave\\?";

static GSubprocess *editor;

/* Screen coordinates for a square map. The widgets of another process cannot be inspected, so
 * these come from an identical window in this one. */
static struct {
  XArea isometric_view, map_centre;
  XArea above_map; /* in the top view; the map covers it only when that is the sole view */
  XPosition north_east, south_west, centre;
} layout;

static void
measure_layout(void) {
  MhWindow *window = gui_open_json("{'size': 33}");
  MhMapView *top_view = gui_get_top_view(window);
  layout.isometric_view = gui_get_screen_area(gui_get_isometric_view(window));
  layout.map_centre = gui_get_probe_area(top_view, 15000, 15000);
  layout.above_map = gui_get_probe_area(top_view, 22500, -4500);
  layout.north_east = gui_project_to_screen(top_view, 22500, 6000);
  layout.south_west = gui_project_to_screen(top_view, 4000, 22000);
  layout.centre = gui_project_to_screen(top_view, 15000, 15000);
  gui_close_window(window);
}

/* `command` holds the arguments of env(1). */
static void
launch_editor(const char *command) {
  g_autofree char *command_line = g_strconcat("env ", command, nullptr);
  g_auto(GStrv) arguments = g_strsplit(command_line, " ", 0);
  editor = test_spawn_process(G_SUBPROCESS_FLAGS_NONE, (const char *const *)arguments);
}

static void
kill_editor(int signal_number) {
  g_subprocess_send_signal(editor, signal_number);
  TEST_WAIT_UNTIL(!g_subprocess_get_identifier(editor));
  g_clear_object(&editor);
}

/* A GTK critical or a sanitizer report makes the exit status non-zero. */
static void
wait_for_clean_exit(void) {
  TEST_WAIT_UNTIL(!g_subprocess_get_identifier(editor));
  g_assert_true(g_subprocess_wait_check(editor, nullptr, nullptr));
  g_clear_object(&editor);
}

static void
focus_window(const char *title_pattern) {
  TEST_WAIT_UNTIL_DESCRIBED(x_focus_window(x_find_window(title_pattern)) ||
                                !g_subprocess_get_identifier(editor),
                            title_pattern);
  if (!g_subprocess_get_identifier(editor))
    g_error("the editor exited with wait status %d before “%s” appeared",
            g_subprocess_get_status(editor), title_pattern);
}

static void
respond_to_dialog(const char *title_pattern, const char *shortcut) {
  focus_window(title_pattern);
  x_send_shortcuts(shortcut);
  TEST_WAIT_UNTIL(!x_find_window(title_pattern));
}

static void
quit_editor(const char *title_pattern) {
  focus_window(title_pattern);
  x_send_shortcuts("ctrl+q");
  wait_for_clean_exit();
}

/* Input on a view is ignored until it has a scene. */
static void
wait_for_terrain(const char *title_pattern) {
  focus_window(title_pattern);
  TEST_WAIT_UNTIL(gui_count_green_pixels(layout.isometric_view) > 0);
}

static void
drag_pointer(XPosition start, int dx, int dy) {
  x_move_pointer(start);
  x_press_button(X_BUTTON_LEFT);
  x_move_pointer_by(dx, dy);
  x_release_button(X_BUTTON_LEFT);
}

static bool
has_water_pixels(XArea area, int min_count, int max_count) {
  int count = gui_count_blue_pixels(area);
  return count >= min_count && count <= max_count;
}

/* GTK's file chooser leaks, so only this session, which opens no file, is checked for leaks.
 * /editing/shortcuts checks the effect of each key. */
static void
test_session_exits_cleanly(void) {
  XArea view = layout.isometric_view;
  launch_editor("ASAN_OPTIONS=detect_leaks=1 molehill");
  wait_for_terrain("Untitled – Molehill");
  TEST_WAIT_UNTIL(has_water_pixels(view, 5000, 50000));
  drag_pointer(layout.centre, 100, 20);
  focus_window("• Untitled – Molehill");
  drag_pointer((XPosition){view.x + view.width / 4, view.y + view.height * 7 / 8}, 100, 0);
  x_send_shortcuts("n l bracketright ctrl+1 ctrl+plus ctrl+2 ctrl+e");
  respond_to_dialog("Export", "Escape");
  focus_window("• Untitled – Molehill");
  x_send_shortcuts("ctrl+z ctrl+z");
  quit_editor("Untitled – Molehill");
}

/* The result is nullptr if there is no autosave. */
static MhProject *
load_autosave(void) {
  g_autofree char *name = test_list_files(AUTOSAVE_DIRECTORY, "*");
  g_autofree char *path = g_build_filename(AUTOSAVE_DIRECTORY, name, "work.molehill", nullptr);
  return test_file_exists(path) ? test_load_project(path) : nullptr;
}

/* The stamp is written last. Without it, saving the restored project asks for confirmation. */
static bool
has_autosaved_sculpt_layer(void) {
  g_autoptr(MhProject) project = load_autosave();
  g_autofree char *name = test_list_files(AUTOSAVE_DIRECTORY, "*");
  g_autofree char *stamp_path = g_build_filename(AUTOSAVE_DIRECTORY, name, "stamp", nullptr);
  return project && project->edit_state.sculpt_layer && test_file_exists(stamp_path);
}

static void
test_autosave_survives_signals(void) {
  test_check_command("molehill-cli new crash.molehill --size 257");
  test_check_command("cp crash.molehill original.molehill");
  launch_editor("molehill crash.molehill");
  wait_for_terrain("crash – Molehill");
  drag_pointer(layout.north_east, 0, 0);
  x_send_shortcuts("1");
  /* The autosave includes a stroke that is still in progress. */
  x_move_pointer(layout.centre);
  x_press_button(X_BUTTON_LEFT);
  TEST_WAIT_UNTIL(has_autosaved_sculpt_layer());
  kill_editor(SIGKILL);
  x_release_button(X_BUTTON_LEFT);

  /* Postponing the restore keeps the autosave. */
  launch_editor("molehill");
  respond_to_dialog(RESTORE_TITLE, "Escape");
  quit_editor("Untitled – Molehill");

  launch_editor("molehill");
  respond_to_dialog(RESTORE_TITLE, "Return");
  wait_for_terrain("• crash – Molehill");
  g_assert_true(test_are_files_equal("crash.molehill", "original.molehill"));
  x_send_shortcuts("ctrl+s");
  focus_window("crash – Molehill");
  g_autoptr(MhProject) restored = test_load_project("crash.molehill");
  g_assert_cmpuint(restored->spec->marks->len, ==, 1);
  g_assert_nonnull(restored->edit_state.sculpt_layer);
  TEST_WAIT_UNTIL(test_count_files(AUTOSAVE_DIRECTORY, "*") == 0);

  /* SIGTERM, as at logout, autosaves an edit that is newer than the last autosave. */
  drag_pointer(layout.south_west, 0, 0);
  focus_window("• crash – Molehill");
  kill_editor(SIGTERM);
  g_autoptr(MhProject) autosave = load_autosave();
  g_assert_nonnull(autosave);
  g_assert_cmpuint(autosave->spec->marks->len, ==, 2);
  launch_editor("molehill");
  respond_to_dialog(RESTORE_TITLE, "alt+d");
  quit_editor("Untitled – Molehill");
  assert_file_list(AUTOSAVE_DIRECTORY, "*", "");
}

static void
test_quit_saves_or_discards(void) {
  static const struct {
    const char *shortcut;
    guint expected_mark_count;
  } CASES[] = {{"alt+d", 0}, {"alt+s", 1}};
  test_check_command("molehill-cli new edited.molehill --size 129");
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    launch_editor("molehill edited.molehill");
    wait_for_terrain("edited – Molehill");
    drag_pointer(layout.centre, 100, 0);
    focus_window("• edited – Molehill");
    x_send_shortcuts("ctrl+q");
    respond_to_dialog("Save Changes\\?", CASES[i].shortcut);
    wait_for_clean_exit();
    g_autoptr(MhProject) project = test_load_project("edited.molehill");
    g_assert_cmpuint(project->spec->marks->len, ==, CASES[i].expected_mark_count);
  }
}

/* Without a session bus dconf cannot save a setting, and reverts it. */
static void
test_layout_changes_without_session_bus(void) {
  test_write_file(
      "sea.json",
      "{'size': 65, 'marks': [{'kind': 'sea', 'points': [[15000, 15000]], 'radius': 40000}]}");
  launch_editor("GSETTINGS_BACKEND=dconf molehill sea.json");
  focus_window("sea – Molehill");
  TEST_WAIT_UNTIL(gui_count_blue_pixels(layout.map_centre) >= 1500);
  g_assert_cmpint(gui_count_blue_pixels(layout.above_map), ==, 0);
  x_send_shortcuts("ctrl+1 n");
  focus_window("• sea – Molehill");
  TEST_WAIT_UNTIL(gui_count_blue_pixels(layout.above_map) >= 1400);
  x_send_shortcuts("ctrl+z");
  focus_window("sea – Molehill");
  TEST_WAIT_UNTIL(gui_count_blue_pixels(layout.above_map) >= 1400);
  quit_editor("sea – Molehill");
}

static float
compute_ramp_height(int column, int row) {
  return 100 + (float)column + 3 * (float)row;
}

static void
test_signals_remove_unpacked_archives(void) {
  static const int SIGNALS[] = {SIGTERM, SIGINT, SIGHUP};
  test_write_ascii_grid("packed.asc",
                        (MhGridGeometry){.column_count = 200, .row_count = 200, .cell_size = 50},
                        compute_ramp_height);
  test_check_command("python3 -m zipfile -c packed.zip packed.asc");
  test_check_command("mkdir temporary");
  g_autofree char *directory = g_canonicalize_filename("temporary", nullptr);
  g_autofree char *command = g_strdup_printf("TMPDIR=%s molehill packed.zip", directory);
  for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++) {
    launch_editor(command);
    focus_window("Import DEM");
    g_assert_cmpuint(test_count_files("temporary", "*"), >, 0);
    kill_editor(SIGNALS[i]);
    assert_file_list("temporary", "*", "");
    TEST_WAIT_UNTIL(!x_find_window("Import DEM"));
  }
}

static void
test_version_needs_no_display(void) {
  g_autofree char *version = test_capture_output("DISPLAY= molehill --version");
  g_assert_true(g_regex_match_simple("^molehill [0-9]+\\.[0-9]+", version, 0, 0));
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  gui_start_application((GuiOptions){});
  measure_layout();
  g_test_add_func("/process/session-exits-cleanly", test_session_exits_cleanly);
  g_test_add_func("/process/autosave-survives-signals", test_autosave_survives_signals);
  g_test_add_func("/process/quit-saves-or-discards", test_quit_saves_or_discards);
  g_test_add_func("/process/layout-changes-without-session-bus",
                  test_layout_changes_without_session_bus);
  g_test_add_func("/process/signals-remove-unpacked-archives",
                  test_signals_remove_unpacked_archives);
  g_test_add_func("/process/version-needs-no-display", test_version_needs_no_display);
  return test_run_all();
}

/* After any failure the old file is intact and the error message gives the cause. */
#include "base/atomic-writer.h"
#include "cli/process-tracer.h"
#include "export/asymmetric-fixture.h"
#include "export/runner.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool IS_SANITIZED = true;
#else
constexpr bool IS_SANITIZED = false;
#endif

static bool
has_temporary_file(const char *directory) {
  return test_count_files(directory, ".*") > 0;
}

/* Runs `command` until it has created a temporary file in `directory`. Returns false, and skips the
 * test, if it cannot be traced. */
static bool
run_until_writing(TracedProcess *process, const char *command, const char *directory) {
  if (!traced_process_start(process, command, "command.log")) {
    g_test_skip("ptrace is not permitted");
    return false;
  }
  while (!has_temporary_file(directory))
    g_assert_true(traced_process_step(process));
  return true;
}

/* Kills `command` at each system call from the creation of its temporary file until it has replaced
 * kill/out.SUFFIX, which must then be equal to old.SUFFIX or to new.SUFFIX. */
static void
kill_at_each_system_call(const char *command, const char *suffix) {
  g_autofree char *output_path = g_strconcat("kill/out.", suffix, nullptr);
  g_autofree char *old_path = g_strconcat("old.", suffix, nullptr);
  g_autofree char *new_path = g_strconcat("new.", suffix, nullptr);
  for (int step_count = 0;; step_count++) {
    test_check_command("rm -f kill/.molehill*; cp %s %s", old_path, output_path);
    TracedProcess process;
    if (!run_until_writing(&process, command, "kill"))
      return;
    /* Only a system call can change a file, so one kill per entry and exit pair is enough. */
    for (int i = 0; i < 2 * step_count; i++)
      traced_process_step(&process);
    bool has_finished = process.has_exited;
    traced_process_kill(&process);
    bool is_replaced = test_are_files_equal(output_path, new_path);
    if (!is_replaced && !test_are_files_equal(output_path, old_path))
      g_error("%s is corrupt after SIGKILL at system call %d", output_path, step_count);
    if (step_count == 0)
      g_assert_false(is_replaced);
    if (has_finished || (is_replaced && !has_temporary_file("kill"))) {
      g_assert_true(is_replaced);
      g_test_message("%s: %d kills before the write was complete", suffix, step_count);
      return;
    }
  }
}

static void
test_kill_leaves_old_or_new_file(void) {
  static const char SAVE_COMMAND[] = "molehill-cli new kill/out.molehill --from new.molehill";
  static const char EXPORT_COMMAND[] = "molehill-cli export new.molehill kill/out.r32";
  test_check_command("mkdir kill");
  test_check_command("molehill-cli new old.molehill --method midpoint --size 129 --seed 1");
  test_check_command("molehill-cli new new.molehill --method midpoint --size 129 --seed 2");
  test_check_command("molehill-cli export old.molehill old.r32");
  test_check_command("molehill-cli export new.molehill new.r32");
  kill_at_each_system_call(SAVE_COMMAND, "molehill");
  kill_at_each_system_call(EXPORT_COMMAND, "r32");

  /* The next write removes the temporary file of a killed process. */
  TracedProcess process;
  if (!run_until_writing(&process, SAVE_COMMAND, "kill"))
    return;
  traced_process_kill(&process);
  g_assert_true(has_temporary_file("kill"));
  test_check_command("%s", EXPORT_COMMAND);
  g_assert_false(has_temporary_file("kill"));
}

static void
test_interrupt_leaves_no_file(void) {
  test_check_command("mkdir interrupted");
  test_write_file("interrupted/h.png", "original");
  TracedProcess process;
  if (!run_until_writing(
          &process,
          "molehill-cli export coast.molehill interrupted/h.png --with colour,flow,splat,occlusion,sediment",
          "interrupted"))
    return;
  /* The thread that handles the signal gets to run before each system call of the writer. */
  kill(process.pid, SIGTERM);
  do
    traced_process_wait_for_threads(&process);
  while (traced_process_step(&process));
  g_assert_true(WIFSIGNALED(process.wait_status));
  g_assert_cmpint(WTERMSIG(process.wait_status), ==, SIGTERM);
  test_check_command("grep stopped command.log");
  assert_file_list("interrupted", "*", "h.png");
  test_check_command("grep -x original interrupted/h.png");
}

static void
test_full_disk(void) {
  test_check_command("mkdir full");
  test_check_command("cp coast.molehill full/p.molehill");
  test_check_command("molehill-cli export coast.molehill full/h.png --with slope");
  test_check_command("cp -r full expected");
  for (const char *const *command =
           (const char *[]){"new full/p.molehill --size 300",
                            "export f.molehill full/h.png --with slope,colour,normal --size 700",
                            nullptr};
       *command; command++) {
    g_auto(TestCommandResult) result = test_run_command("ulimit -f 200; molehill-cli %s", *command);
    g_assert_cmpint(result.exit_status, ==, 1);
    g_assert_true(g_regex_match_simple("^molehill-cli: full/[ph]\\.\\w+: File too large\n$",
                                       result.stderr_text, 0, 0));
    test_check_command("diff -r full expected");
  }
}

/* Root ignores file permissions unless it drops CAP_DAC_OVERRIDE. */
static void
test_read_only_paths(void) {
  test_check_command("mkdir locked");
  test_check_command("echo original | tee locked/h.png > kept.png");
  test_check_command("chmod a-w locked kept.png");
  for (const char *const *path =
           (const char *[]){"locked/h.png", "locked/new.png", "kept.png", nullptr};
       *path; path++) {
    g_auto(TestCommandResult) result = test_run_command(
        "$([ $(id -u) != 0 ] || echo setpriv --bounding-set=-dac_override --inh-caps=-dac_override) molehill-cli export coast.molehill %s",
        *path);
    g_assert_cmpint(result.exit_status, ==, 1);
    assert_contains(result.stderr_text, ".png: Permission denied\n");
  }
  g_autofree char *remaining_contents =
      test_capture_output("chmod u+w locked; cat locked/* kept.png*");
  g_assert_cmpstr(remaining_contents, ==, "original\noriginal\n");
}

static void
test_links_and_modes_are_preserved(void) {
  test_check_command("touch secret.molehill");
  test_check_command("chmod 600 secret.molehill");
  test_check_command("ln -s secret.molehill link.molehill");
  test_check_command("molehill-cli new link.molehill --size 33");
  test_check_command("[ -L link.molehill ]");
  test_check_command("[ $(stat -c %%a secret.molehill) = 600 ]");
  test_check_command("unzip -tq secret.molehill");
  test_check_command("mkdir directory.png");
  assert_cli_fails("export coast.molehill directory.png", 1, "directory.png: this is a directory");
}

static void
test_insufficient_memory(void) {
  static const char *const COMMANDS[] = {
      "export coast.molehill m.png --size 4097",
      "export coast.molehill m.png --view perspective --width 8192 --height 8192",
      "export coast.molehill m.glb --size 2049 --max-error 0", "info large.molehill"};
  if (IS_SANITIZED) {
    g_test_skip("a sanitizer cannot start with so little address space");
    return;
  }
  test_check_command("molehill-cli new large.molehill --size 4097 --method midpoint");
  for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
    for (int megabytes = 120; megabytes <= 180; megabytes += 30) {
      g_auto(TestCommandResult) result =
          test_run_command("ulimit -v %d000; molehill-cli %s", megabytes, COMMANDS[i]);
      g_assert_cmpint(result.exit_status, ==, 1);
      assert_contains(result.stderr_text, "there is not enough memory");
      g_assert_cmpstr(strchr(result.stderr_text, '\n'), ==, "\n");
    }
  assert_file_list(".", "m.*", "");
  assert_file_list(".", ".molehill*", "");

  /* The project is still saved, without terrain, which is generated once memory is available. */
  test_check_command(
      "(ulimit -v 120000; molehill-cli new m.molehill --size 4097 --method midpoint)");
  g_autoptr(MhProject) deferred = test_load_project("m.molehill");
  g_autoptr(MhProject) expected = test_load_project("large.molehill");
  g_assert_true(mh_project_ensure_terrain(deferred, nullptr, nullptr));
  assert_grids_equal(deferred->terrain->surface.heights, expected->terrain->surface.heights);
}

/* The CPU time limit ensures that the check precedes the work. */
static void
test_memory_check_counts_everything(void) {
  static const char *const options[] = {
      "m.png --size 16385 --with flow,colour",   "m.png --size 16385 --layer occlusion",
      "m.png --size 16385 --view top",           "m.svg --size 16385",
      "m.obj --size 16385 --triangles 50000000", "m.exr --size 16385 --with sediment"};
  if (IS_SANITIZED) {
    g_test_skip("a sanitizer cannot start with so little address space");
    return;
  }
  for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
    g_auto(TestCommandResult) result = test_run_command(
        "ulimit -v 5800000; ulimit -t 10; molehill-cli export coast.molehill %s", options[i]);
    g_assert_cmpint(result.exit_status, ==, 1);
    assert_contains(result.stderr_text, "there is not enough memory: this needs about");
  }
}

static void
test_save_refuses_a_changed_file(void) {
  test_check_command("cp coast.molehill twice.molehill");
  g_autoptr(MhProject) first = test_load_project("twice.molehill");
  g_autoptr(MhProject) second = test_load_project("twice.molehill");
  first->viewpoint.exaggeration = 2;
  for (int i = 0; i < 2; i++)
    g_assert_true(mh_project_save_if_unchanged(first, "twice.molehill", &first->stamp, nullptr));
  g_autoptr(GError) error = nullptr;
  g_assert_false(mh_project_save_if_unchanged(second, "twice.molehill", &second->stamp, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
  g_assert_false(mh_file_has_changed("twice.molehill", &first->stamp));
}

/* Runs the commands PREFIX NUMBER SUFFIX at the same time, for each NUMBER from `first` to `last`.
 */
static void
run_concurrently(const char *prefix, int first, int last, int step, const char *suffix) {
  g_autoptr(GPtrArray) processes = g_ptr_array_new_with_free_func(g_object_unref);
  for (int number = first; number <= last; number += step) {
    g_autofree char *command = g_strdup_printf("cd parallel; %s%d%s", prefix, number, suffix);
    g_ptr_array_add(processes, test_spawn_process(G_SUBPROCESS_FLAGS_STDOUT_SILENCE,
                                                  (const char *[]){"sh", "-c", command, nullptr}));
  }
  for (guint i = 0; i < processes->len; i++)
    g_assert_true(g_subprocess_wait_check(processes->pdata[i], nullptr, nullptr));
}

static void
test_concurrent_exports_are_all_saved(void) {
  test_check_command("mkdir parallel");
  test_check_command("cp coast.molehill parallel/p.molehill");
  run_concurrently("molehill-cli export p.molehill h", 1, 8, 1, ".tif --remember");
  run_concurrently("molehill-cli rebuild p.molehill --forget h", 2, 6, 2, ".tif");
  g_autofree char *listing = test_capture_output(
      "molehill-cli rebuild parallel/p.molehill --list | sed 's,.*/,,' | sort | xargs");
  g_assert_cmpstr(listing, ==, "h1.tif h3.tif h5.tif h7.tif h8.tif\n");
  g_autofree char *other_files = test_capture_output("ls -A parallel | grep -v tif");
  g_assert_cmpstr(other_files, ==, "p.molehill\n");
}

/* The lock blocks the export until the project has been saved again. */
static void
test_saved_export_keeps_a_concurrent_save(void) {
  test_check_command("cp coast.molehill busy.molehill");
  test_check_command("molehill-cli new newer.molehill --size 33 --seed 77");
  g_autoptr(MhFileLock) lock = mh_file_lock_acquire("busy.molehill", nullptr);
  g_autoptr(GSubprocess) process =
      g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE, nullptr, "molehill-cli", "export",
                       "busy.molehill", "busy.r32", "--remember", nullptr);
  TEST_WAIT_UNTIL(test_file_exists("busy.r32"));
  test_check_command("mv newer.molehill busy.molehill");
  g_clear_pointer(&lock, mh_file_lock_release);
  g_assert_true(g_subprocess_wait_check(process, nullptr, nullptr));
  g_autoptr(MhProject) merged = test_load_project("busy.molehill");
  g_assert_cmpint(merged->spec->seed, ==, 77);
  g_assert_cmpuint(merged->export_requests->len, ==, 1);
}

static void
test_first_save_is_synchronised(void) {
  g_auto(TestCommandResult) probe = test_run_command("strace -o /dev/null true");
  if (IS_SANITIZED || probe.exit_status != 0) {
    g_test_skip("strace cannot trace this build here");
    return;
  }
  test_check_command("mkdir synced");
  test_check_command(
      "strace -f -y -o trace -e trace=fsync,/rename molehill-cli new synced/p.molehill --size 33");
  g_autofree char *calls = test_capture_output("cat trace");
  g_assert_true(g_regex_match_simple(
      "fsync.*synced/\\.molehill-.*\n.*rename.*p\\.molehill.*\n.*fsync.*/synced>", calls, 0, 0));
}

static void
test_limits_are_checked_before_allocation(void) {
  static const char *const CASES[][2] = {
      {"echo '{\"size\": 100000}'", "from 33 to 8193"},
      {"echo '{\"marks\": ['; yes '{\"kind\": \"sea\", \"points\": [[1, 1]], \"radius\": 5},' | head -n 10001; echo '{}]}'",
       "10000"},
      {"echo '{\"marks\": [{\"kind\": \"sea\", \"radius\": 5, \"points\": ['; yes '[1, 1],' | head -n 20000; echo '[1, 1]]}]}'",
       "20000"},
      {"echo '{'; head -c 70000000 /dev/zero | tr '\\0' ' '; echo '}'", "larger than 64 MiB"}};
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    test_check_command("(%s) > big.json", CASES[i][0]);
    assert_cli_fails("info big.json", 1, CASES[i][1]);
  }
}

static void
assert_equal_if_exists(const char *expected_path, const char *actual_path) {
  if (test_file_exists(expected_path) && !test_are_files_equal(expected_path, actual_path))
    test_report_failure("%s differs from %s", actual_path, expected_path);
}

static void
test_output_is_independent_of_locale_and_names(void) {
  static const char GERMAN[] = "LOCPATH=$PWD/locales LC_ALL=de_DE.UTF-8";
  static const char DIRECTORY[] = "été <&> \"x\"";
  test_check_command("mkdir locales plain '%s'", DIRECTORY);
  test_check_command("localedef -i de_DE -f UTF-8 locales/de_DE.UTF-8");
  g_autofree char *report = test_capture_output(
      "%s molehill-cli export coast.molehill plain/comma.stl --width-mm 80.5", GERMAN);
  assert_contains(report, "80,5 × 60,4");
  g_autofree char *project_path = g_build_filename(DIRECTORY, "P Q.MOLEHILL", nullptr);
  test_check_command("molehill-cli new plain/p.molehill --from coast.json --roughness 0.35");
  test_check_command("%s molehill-cli new '%s' --from coast.json --roughness 0.35", GERMAN,
                     project_path);
  g_assert_true(test_are_files_equal("plain/p.molehill", project_path));
  for (const MhExportFormat *format = mh_export_formats; format->extension; format++) {
    const char *options = !format->selector_option ? ""
                          : g_str_equal(format->selector_option, "view")
                              ? "--view top --sun-height 20.5"
                              : "--layer slope";
    g_autofree char *upper_extension = g_ascii_strup(format->extension, -1);
    g_autofree char *expected_path = g_strconcat("plain/a", format->extension, nullptr);
    g_autofree char *actual_path = g_strconcat(DIRECTORY, "/a", upper_extension, nullptr);
    g_autofree char *expected_sidecar = g_strconcat(expected_path, ".json", nullptr);
    g_autofree char *actual_sidecar = g_strconcat(actual_path, ".json", nullptr);
    test_check_command("molehill-cli export plain/p.molehill %s %s", expected_path, options);
    test_check_command("%s molehill-cli export '%s' '%s' %s", GERMAN, project_path, actual_path,
                       options);
    g_assert_true(test_file_exists(expected_path));
    assert_equal_if_exists(expected_path, actual_path);
    assert_equal_if_exists(expected_sidecar, actual_sidecar);
  }
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  fixture_write_projects();
  g_test_add_func("/safety/kill-leaves-old-or-new-file", test_kill_leaves_old_or_new_file);
  g_test_add_func("/safety/interrupt-leaves-no-file", test_interrupt_leaves_no_file);
  g_test_add_func("/safety/full-disk", test_full_disk);
  g_test_add_func("/safety/read-only-paths", test_read_only_paths);
  g_test_add_func("/safety/links-and-modes-are-preserved", test_links_and_modes_are_preserved);
  g_test_add_func("/safety/insufficient-memory", test_insufficient_memory);
  g_test_add_func("/safety/memory-check-counts-everything", test_memory_check_counts_everything);
  g_test_add_func("/safety/save-refuses-a-changed-file", test_save_refuses_a_changed_file);
  g_test_add_func("/safety/concurrent-exports-are-all-saved",
                  test_concurrent_exports_are_all_saved);
  g_test_add_func("/safety/saved-export-keeps-a-concurrent-save",
                  test_saved_export_keeps_a_concurrent_save);
  g_test_add_func("/safety/first-save-is-synchronised", test_first_save_is_synchronised);
  g_test_add_func("/safety/limits-are-checked-before-allocation",
                  test_limits_are_checked_before_allocation);
  g_test_add_func("/safety/output-is-independent-of-locale-and-names",
                  test_output_is_independent_of_locale_and_names);
  return test_run_all();
}

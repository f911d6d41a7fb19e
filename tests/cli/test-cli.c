/* The commands, options, exit statuses and terminal behaviour of molehill-cli. */
#include "base/atomic-writer.h"
#include "formats/container/json.h"
#include "support/support.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <pty.h>
#include <string.h>
#include <sys/wait.h>

static const char PROJECT_JSON[] =
    "{'extent': [4000, 2000], 'size': 65, 'marks': [{'kind': 'peak', 'points': [[1000, 1000]], 'radius': 600, 'height': 700}]}";

static void
test_new_and_info(void) {
  test_check_command(
      "molehill-cli new 'my länd.molehill' --from s.json --seed -5 --size 129 --method midpoint --ground=island");
  g_auto(TestCommandResult) info =
      test_run_command("LC_ALL=C molehill-cli info --json 'my länd.molehill'");
  g_autoptr(JsonObject) report_object = mh_json_parse(info.stdout_bytes, nullptr);
  g_assert_cmpint(json_object_get_int_member(report_object, "columns"), ==, 129);
  g_assert_cmpint(json_object_get_int_member(report_object, "rows"), ==, 65);
  g_assert_cmpint(json_object_get_int_member(report_object, "seed"), ==, -5);
  g_assert_cmpstr(json_object_get_string_member(report_object, "method"), ==, "midpoint");
  g_assert_cmpfloat_with_epsilon(json_object_get_double_member(report_object, "max"), 700, 0.5);
  g_autofree char *plain_report = test_capture_output("molehill-cli info s.json");
  assert_contains(plain_report, " 4000 2000\n");
}

static void
test_saved_project_exports_like_its_json(void) {
  static const int RESOLUTIONS[] = {40, 65, 200};
  test_check_command("molehill-cli new p.molehill --from s.json");
  test_check_command("cp p.molehill original.molehill");
  for (size_t i = 0; i < G_N_ELEMENTS(RESOLUTIONS); i++) {
    g_test_message("--size %d", RESOLUTIONS[i]);
    test_check_command("molehill-cli export s.json a.r32 --size %d", RESOLUTIONS[i]);
    test_check_command("molehill-cli export p.molehill b.r32 --size %d", RESOLUTIONS[i]);
    g_assert_true(test_are_files_equal("a.r32", "b.r32"));
  }
  test_check_command("molehill-cli export p.molehill b.r32 --size 200 --seed 2");
  g_assert_false(test_are_files_equal("a.r32", "b.r32"));
  g_assert_true(test_are_files_equal("p.molehill", "original.molehill"));
}

static void
test_preset_and_conflict(void) {
  test_write_file(
      "c.json",
      "{'size': 65, 'preset': 'fjords', 'strata': 0.5, 'marks': [{'kind': 'peak', 'points': [[9000, 9000]], 'radius': 2000, 'height': 900}, {'kind': 'sea', 'points': [[9000, 9500]], 'radius': 3000}]}");
  g_auto(TestCommandResult) result = test_run_command("molehill-cli export c.json c.r32");
  g_assert_cmpint(result.exit_status, ==, 0);
  g_assert_cmpstr(result.stderr_text, ==,
                  "molehill-cli: c.json: warning: Peak (mark 1) is overridden by Sea (mark 2)\n");
  test_check_command("molehill-cli new c.molehill --from c.json --preset highlands");
  test_check_command("molehill-cli export c.molehill d.r32 --preset fjords --strata 0.5");
  test_check_command("cmp c.r32 d.r32");
}

static void
test_failures(void) {
  static const struct {
    const char *arguments;
    int exit_status;
    const char *message;
  } CASES[] = {
      {"", 2, "command"},
      {"export s.json", 2, "usage: molehill-cli export PROJECT OUT"},
      {"export s.json out.gif", 2, "out.gif: the name must end in one of .png"},
      {"export s.json out.png --size 99999", 2, "--size must be a whole number from 33 to 16385"},
      {"export s.json out.png --seed 'a\nb'", 2, "--seed must be"},
      {"export s.json out.png --grid 20", 2, "--grid does not apply"},
      {"export s.json out.png --colour red", 2, "--colour"},
      {"export s.json out.png --with slope --with mud", 2, "--with must be"},
      {"export s.json out.png --view top --contours yes", 2, "--contours must be true or false"},
      {"export s.json out.png --size", 2, "--size"},
      {"help exprot", 2, "the command must be"},
      {"info s.json > /dev/full", 1, "cannot write to standard output: No space left"},
      {"info s.json --json > /dev/full", 1, "cannot write to standard output"},
      {"export s.json full.r32 > /dev/full", 1, "cannot write to standard output"},
      {"export --help > /dev/full", 1, "cannot write to standard output"},
      {"--version >&-", 1, "cannot write to standard output"},
      {"new out.png", 2, "must end in .molehill"},
      {"import s.asc out.molehill --region 1,2,3", 2, "--region must be"},
      {"import s.asc out.molehill --region 0,0,900,900", 1,
       "s.asc: the region does not lie within"},
      {"export nothing.json out.png", 1, "nothing.json: No such file"},
      {"export s.json nowhere/out.png", 1, "nowhere/out.png: "},
      {"info out.png", 1, "out.png: "},
  };
  test_write_file("s.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n1 2\n3 4\n");
  test_write_file("out.png", "original");
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_auto(TestCommandResult) result = test_run_command("molehill-cli %s", CASES[i].arguments);
    assert_contains(result.stderr_text, CASES[i].message);
    g_assert_cmpint(result.exit_status, ==, CASES[i].exit_status);
    g_assert_cmpstr(strchr(result.stderr_text, '\n'), ==, "\n");
  }
  g_autofree char *remaining_contents = test_capture_output("cat out.*");
  g_assert_cmpstr(remaining_contents, ==, "original");
}

static void
test_failed_write_keeps_both_old_files(void) {
  test_check_command("mkdir full");
  test_check_command("molehill-cli export s.json full/h.png");
  test_check_command("cp -r full expected");
  g_auto(TestCommandResult) result = test_run_command(
      "trap '' XFSZ; ulimit -f 4; molehill-cli export s.json full/h.png --size 300 --seed 9");
  g_assert_cmpint(result.exit_status, ==, 1);
  assert_contains(result.stderr_text, "full/h.png: ");
  test_check_command("diff -r full expected");
}

static void
test_repeated_options(void) {
  test_check_command(
      "molehill-cli export s.json r.png --with normal --with none --with slope --with=flow,water");
  assert_file_list(".", "r_png_*", "r_png_flow.png r_png_slope.png r_png_water.png");
  g_autofree char *report =
      test_capture_output("molehill-cli export s.json r.r32 --size 99 --size 41");
  assert_contains(report, "41 × 21");
}

/* `options` precede the operands, and `expected_options` follow them. */
static void
assert_equivalent_exports(const char *suffix, const char *options, const char *expected_options) {
  g_test_message("“%s” and “%s”", options, expected_options);
  test_check_command("molehill-cli export %s s.json actual%s", options, suffix);
  test_check_command("molehill-cli export s.json expected%s %s", suffix, expected_options);
  test_check_command("cmp actual%s expected%s", suffix, suffix);
}

static void
test_option_aliases(void) {
  assert_equivalent_exports(".pi1", "--color-3 123 --color-4=456 --palette best --style gray",
                            "--colour-3 123 --colour-4 456 --palette best --style grey");
  assert_equivalent_exports(".3d2", "--altitude-colors false", "--altitude-colours false");
  assert_equivalent_exports(".pi1", "--rotation -30", "--rotation 330");
  test_write_file("unit.asc",
                  "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n1 2\n3 4\n");
  test_check_command("molehill-cli info unit.asc --unit meters");
  test_write_file("american.json",
                  "{'size': 33, 'appearance': {'style': 'gray'}, 'atari': {'color_1': '123'}}");
  test_check_command("molehill-cli new american.molehill --from american.json");
  g_autoptr(MhProject) project = test_load_project("american.molehill");
  g_assert_cmpint(project->edit_state.appearance.style, ==, MH_STYLE_HILLSHADE);
  g_assert_cmpfloat(project->edit_state.atari.locked_colours[1], ==, 0x123);
}

static void
test_boolean_options_without_a_value(void) {
  assert_equivalent_exports(".3d", "--closed-base", "--closed-base true");
  assert_equivalent_exports(".3d", "--closed-base --grid 9", "--grid 9 --closed-base=true");
  assert_equivalent_exports(".3d", "--closed-base true", "--closed-base");
  assert_equivalent_exports(".3d", "--closed-base --closed-base FALSE", "");
  assert_equivalent_exports(".pi1", "--palette best --contours", "--palette best --contours true");
}

static void
test_help(void) {
  static const char *const COMMANDS[] = {"", "new", "import", "info", "export", "rebuild"};
  g_autofree char *overview = test_capture_output("molehill-cli help");
  for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
    g_autofree char *actual = test_capture_output("molehill-cli help %s", COMMANDS[i]);
    g_autofree char *expected = test_capture_output("molehill-cli %s --help", COMMANDS[i]);
    g_assert_cmpstr(actual, ==, expected);
    assert_contains(overview, COMMANDS[i]);
  }
}

/* The reader of the FIFO has closed it before the command starts. */
static void
test_closed_pipe(void) {
  g_auto(TestCommandResult) result = test_run_command(
      "mkfifo closed && exec 3<>closed 4>closed 3<&- && molehill-cli info s.json >&4");
  g_assert_cmpint(result.exit_status, ==, 1);
  g_assert_null(result.stderr_text);
}

/* Appends what `fd` delivers to `text` until that contains `expected`. */
static void
read_until(int fd, GString *text, const char *expected) {
  while (!strstr(text->str, expected)) {
    char byte = 0;
    g_assert_cmpint(read(fd, &byte, 1), ==, 1);
    g_string_append_c(text, byte);
  }
}

/* The command blocks on a full standard output, so it outlasts the progress bar's delay on any
 * machine. */
static void
test_progress_on_terminal(void) {
  int terminal_fd = -1;
  int stderr_fd = -1;
  int pipe_fds[2];
  g_assert_no_errno(openpty(&terminal_fd, &stderr_fd, nullptr, nullptr, nullptr));
  g_assert_true(g_unix_open_pipe(pipe_fds, FD_CLOEXEC, nullptr));
  g_assert_true(g_unix_set_fd_nonblocking(pipe_fds[1], true, nullptr));
  while (write(pipe_fds[1], "x", 1) == 1)
    continue;
  g_assert_true(g_unix_set_fd_nonblocking(pipe_fds[1], false, nullptr));
  GPid pid = 0;
  g_assert_true(g_spawn_async_with_pipes_and_fds(
      nullptr, (const char *[]){"molehill-cli", "export", "s.json", "progress.r32", nullptr},
      nullptr, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, nullptr, nullptr, -1, pipe_fds[1],
      stderr_fd, nullptr, nullptr, 0, &pid, nullptr, nullptr, nullptr, nullptr));
  close(stderr_fd);
  close(pipe_fds[1]);

  g_autoptr(GString) text = g_string_new(nullptr);
  read_until(terminal_fd, text, "\r[####################] 100% ");
  kill(pid, SIGTERM);
  read_until(terminal_fd, text, "stopped");
  assert_contains(text->str, "          \rmolehill-cli: stopped");
  int wait_status = 0;
  waitpid(pid, &wait_status, 0);
  g_assert_cmpint(WTERMSIG(wait_status), ==, SIGTERM);
  close(terminal_fd);
  close(pipe_fds[0]);
}

static bool
has_unpacked_file(void) {
  g_autofree char *paths = test_capture_output("find unpacked -type f");
  return paths != nullptr;
}

/* The import blocks on the lock of its project, with the archive still unpacked. */
static void
test_signal_removes_unpacked_archive(void) {
  static const int SIGNALS[] = {SIGTERM, SIGHUP, SIGUSR1};
  test_write_file("packed.asc",
                  "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 900\n1 2\n3 4\n");
  test_check_command("tar czf packed.tar.gz packed.asc");
  test_check_command("molehill-cli new locked.molehill --size 33");
  test_check_command("mkdir unpacked");
  g_autoptr(MhFileLock) lock = mh_file_lock_acquire("locked.molehill", nullptr);
  g_assert_nonnull(lock);
  for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++) {
    g_autoptr(GSubprocess) process = test_spawn_process(
        G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE,
        (const char *[]){
            "sh", "-c",
            "TMPDIR=$PWD/unpacked exec molehill-cli import packed.tar.gz locked.molehill --size 33",
            nullptr});
    TEST_WAIT_UNTIL(has_unpacked_file());
    g_subprocess_send_signal(process, SIGNALS[i]);
    g_assert_true(g_subprocess_wait(process, nullptr, nullptr));
    g_assert_true(g_subprocess_get_if_signaled(process));
    g_assert_cmpint(g_subprocess_get_term_sig(process), ==, SIGNALS[i]);
    assert_file_list("unpacked", "*", "");
  }
}

/* `line` is what follows molehill-cli, split as bash splits it. Its last word is completed. */
static void
assert_completion(const char *line, const char *expected) {
  g_autofree char *actual = test_capture_output(
      "bash -c '. \"$0\"; COMP_WORDS=(molehill-cli %s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
      "_molehill_cli molehill-cli; printf %%s \"[${COMPREPLY[*]}]\"' '%s/data/molehill-cli.bash'",
      line, SOURCE_DIR);
  g_assert_cmpstr(actual, ==, expected);
}

static void
test_bash_completion(void) {
  assert_completion("he", "[help]");
  assert_completion("help e", "[export]");
  assert_completion("export --contour", "[--contours --contour-interval]");
  assert_completion("export --contours f", "[false]");
  assert_completion("export --dither =", "[none ordered diffused]");
  assert_completion("export --dither = o", "[ordered]");
  assert_completion("export --with flow,sl", "[flow,slope]");
  assert_completion("export --size 5", "[]");
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  test_write_file("s.json", PROJECT_JSON);
  g_test_add_func("/cli/new-and-info", test_new_and_info);
  g_test_add_func("/cli/saved-project-exports-like-its-json",
                  test_saved_project_exports_like_its_json);
  g_test_add_func("/cli/preset-and-conflict", test_preset_and_conflict);
  g_test_add_func("/cli/failures", test_failures);
  g_test_add_func("/cli/failed-write-keeps-both-old-files", test_failed_write_keeps_both_old_files);
  g_test_add_func("/cli/repeated-options", test_repeated_options);
  g_test_add_func("/cli/option-aliases", test_option_aliases);
  g_test_add_func("/cli/boolean-options-without-a-value", test_boolean_options_without_a_value);
  g_test_add_func("/cli/help", test_help);
  g_test_add_func("/cli/closed-pipe", test_closed_pipe);
  g_test_add_func("/cli/progress-on-terminal", test_progress_on_terminal);
  g_test_add_func("/cli/signal-removes-unpacked-archive", test_signal_removes_unpacked_archive);
  g_test_add_func("/cli/bash-completion", test_bash_completion);
  return test_run_all();
}

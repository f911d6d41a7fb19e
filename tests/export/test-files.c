/* Which files an export may replace or remove, and what a project says about them. */
#include "export/asymmetric-fixture.h"
#include "export/plan.h"
#include "export/runner.h"
#include "project/input-files.h"

/* Runs a command with empty user state, as another user or computer would. */
#define WITHOUT_STATE "XDG_STATE_HOME=$(mktemp -d -p \"$PWD\") "

/* Runs a shell command that must fail with `message`, and change nothing in `directory`. */
static void
assert_fails_without_changes(const char *directory, const char *command, const char *message) {
  test_check_command("rm -rf before");
  test_check_command("cp -a %s before", directory);
  g_auto(TestCommandResult) result = test_run_command("%s", command);
  g_assert_cmpint(result.exit_status, ==, 1);
  assert_contains(result.stderr_text, message);
  test_check_command("diff -r --no-dereference before %s", directory);
}

static void
test_plan_lists_the_written_files(void) {
  g_autoptr(MhProject) project = test_load_project("coast.molehill");
  test_check_command("mkdir planned");
  for (const MhExportFormat *format = mh_export_formats; format->extension; format++) {
    g_autofree char *path = g_strconcat("planned/a b", format->extension, nullptr);
    g_autoptr(MhExportRequest) request = mh_export_request_new(path);
    if (format->selector_option)
      mh_export_request_set_option(request, format->selector_option, 1);
    for (const char *const *name = (const char *[]){"tiles", "with", "for", nullptr}; *name; name++)
      if (mh_export_format_accepts_option(format, *name))
        mh_export_request_set_option(request, *name,
                                     MH_ENGINE_UNREAL); /* also two tiles, and the normal layer */
    g_autoptr(MhExportPlan) plan = mh_export_plan_new(project, request, nullptr);
    g_auto(MhExportReport) report = {};
    g_assert_true(mh_export_run(project, request, &report, nullptr, nullptr));
    g_assert_cmpuint(plan->output_paths->len, ==, report.paths->len);
    for (guint i = 0; i < plan->output_paths->len; i++)
      g_assert_cmpstr(plan->output_paths->pdata[i], ==, report.paths->pdata[i]);
  }
}

static void
test_project_is_never_replaced(void) {
  test_check_command("mkdir own");
  test_check_command("cp coast.json own/hills.png.json");
  test_check_command("cp coast.molehill own/p.molehill");
  test_check_command("ln -s p.molehill own/m.mtl");
  test_check_command("ln own/p.molehill own/t_x1_y0.png");
  test_check_command("ln -s l.png own/l.png.json");
  test_check_command("touch own/l.png");
  static const char *const CASES[][2] = {
      {"hills.png.json hills.png", "hills.png.json: the export would replace the project itself"},
      {"p.molehill hills.png", "hills.png.json: the export would replace a project"},
      {"p.molehill m.obj", "m.mtl: the export would replace the project itself"},
      {"p.molehill t.png --tiles 2 --replace", "t_x1_y0.png: the export would replace the project"},
      {"p.molehill l.png", "another file of the same export"}};
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autofree char *command = g_strconcat("cd own && molehill-cli export ", CASES[i][0], nullptr);
    assert_fails_without_changes("own", command, CASES[i][1]);
  }
  test_write_file("own/r.png.json",
                  "{'size': 33, 'exports': [{'file': 'ok.png'}, {'file': 'r.png'}]}");
  assert_fails_without_changes("own", "molehill-cli rebuild own/r.png.json --anywhere --replace",
                               "the project itself");
}

static void
test_mask_is_never_replaced(void) {
  test_check_command("mkdir -p masked/art");
  test_check_command("molehill-cli export coast.molehill water.png --layer water");
  test_check_command("cp water.png masked/art/h_png_water.png");
  test_check_command("ln -s art/h_png_water.png masked/link.png");
  test_write_file("masked/p.json",
                  "{'size': 65, 'marks': [{'kind': 'mask', 'image': 'art/h_png_water.png'}]}");
  test_check_command(
      "molehill-cli new masked/p.molehill --size 65 --mask masked/art/h_png_water.png");
  assert_fails_without_changes("masked", "molehill-cli export masked/p.json masked/link.png",
                               "the project's mask image");
  assert_fails_without_changes(
      "masked", WITHOUT_STATE "molehill-cli export masked/p.molehill masked/art/h.png --with water",
      "the project's mask image");
}

static void
test_source_is_never_replaced(void) {
  test_check_command("mkdir -p dem/data dem/out");
  test_check_command_in("dem", "molehill-cli export ../f.molehill h.png");
  test_check_command_in("dem", "molehill-cli export ../f.molehill d.tif");
  test_check_command_in("dem", "mv d.tif data");
  test_check_command_in("dem", "cp h.png.json data/d.tif.json");
  test_check_command_in("dem", "cp h.png g.png");
  test_check_command_in("dem", "cp h.png.json g.png.json");
  test_check_command_in("dem", "ln -s g.png.json side.r16.json");
  test_check_command_in("dem", WITHOUT_STATE "molehill-cli import g.png beside.molehill --size 65");
  test_check_command_in("dem",
                        WITHOUT_STATE "molehill-cli import data/d.tif away.molehill --size 65");
  assert_fails_without_changes("dem", "molehill-cli export dem/beside.molehill dem/g.png --replace",
                               "the project's source DEM");
  assert_fails_without_changes("dem", "molehill-cli export dem/beside.molehill dem/side.r16",
                               "an auxiliary file");
  assert_fails_without_changes("dem", "molehill-cli export dem/away.molehill dem/data/d.tif",
                               "add --replace if it is neither");
  /* An export may share the source's name, and be written again. */
  for (int i = 0; i < 2; i++)
    test_check_command("molehill-cli export dem/away.molehill dem/out/d.tif");
}

static void
test_recorded_inputs_are_never_replaced(void) {
  test_check_command("mkdir -p recorded/data");
  test_check_command_in("recorded", "molehill-cli export ../f.molehill data/h.png");
  test_check_command_in("recorded",
                        "molehill-cli export ../coast.molehill data/coast.png --layer water");
  test_check_command_in("recorded", "molehill-cli import data/h.png dem.molehill --size 65");
  test_check_command_in("recorded", "ln data/h.png.json hard.r16.json");
  test_check_command_in("recorded",
                        "molehill-cli new mask.molehill --size 65 --mask data/coast.png");
  test_check_command_in("recorded", "echo edited > data/coast.png");
  g_autoptr(MhProject) dem = test_load_project("recorded/dem.molehill");
  mh_input_files_record_base_dem(dem->spec->base_dem,
                                 (const char *[]){"recorded/data/h.png", nullptr});
  assert_fails_without_changes(
      "recorded", "molehill-cli export recorded/dem.molehill recorded/data/h.png --replace",
      "would replace the project's source DEM");
  assert_fails_without_changes("recorded",
                               "molehill-cli export recorded/dem.molehill recorded/hard.r16",
                               "an auxiliary file");
  assert_fails_without_changes("recorded",
                               "molehill-cli export recorded/mask.molehill recorded/data/coast.png",
                               "the project's mask image");
}

static void
test_prj_of_compressed_source_is_never_replaced(void) {
  test_check_command("mkdir compressed");
  test_check_command_in("compressed", "molehill-cli export ../f.molehill ../source.tif");
  test_check_command_in("compressed",
                        "gdal_translate -q -of AAIGrid -a_srs EPSG:32610 ../source.tif x.asc");
  test_check_command_in("compressed", "gzip x.asc && ln -s x.prj link.r32");
  test_check_command_in("compressed", "molehill-cli import x.asc.gz dem.molehill --size 65");
  assert_fails_without_changes("compressed",
                               "molehill-cli export compressed/dem.molehill compressed/link.r32",
                               "an auxiliary file");
}

static void
test_copy_must_take_over_outputs(void) {
  test_check_command("mkdir copies");
  test_check_command_in("copies", "cp ../coast.molehill a.molehill");
  test_check_command_in("copies", "molehill-cli export a.molehill h.png --tiles 2 --remember");
  test_check_command_in("copies", "cp a.molehill copied.molehill");
  test_check_command_in("copies", "molehill-cli new derived.molehill --from a.molehill --seed 9");
  test_check_command_in("copies",
                        "molehill-cli import ../f.asc imported.molehill --from a.molehill");
  for (const char *const *name = (const char *[]){"copied", "derived", "imported", nullptr}; *name;
       name++)
    for (int has_state = 0; has_state < 2; has_state++) {
      g_autofree char *command = g_strdup_printf("%smolehill-cli rebuild copies/%s.molehill",
                                                 has_state ? "" : WITHOUT_STATE, *name);
      assert_fails_without_changes("copies", command, ".molehill; add --replace");
    }
  test_check_command_in("copies", "molehill-cli rebuild a.molehill");
  test_check_command_in("copies", "molehill-cli rebuild derived.molehill --replace");
  test_check_command_in("copies", "molehill-cli rebuild derived.molehill");
  assert_cli_fails("rebuild copies/a.molehill", 1, "derived.molehill; add --replace");
}

static void
test_copy_in_another_directory_must_take_over(void) {
  test_check_command("mkdir -p tree/first");
  test_check_command("cp coast.molehill tree/first/a.molehill");
  test_check_command(WITHOUT_STATE
                     "molehill-cli export tree/first/a.molehill tree/first/h.png --remember");
  test_check_command("molehill-cli new tree/b.molehill --from tree/first/a.molehill --seed 3");
  assert_fails_without_changes("tree", "molehill-cli rebuild tree/b.molehill",
                               "a.molehill; add --replace");
}

static void
test_moved_project_rebuilds(void) {
  test_check_command("mkdir home");
  test_check_command("cp coast.molehill home/a.molehill");
  test_check_command("molehill-cli export home/a.molehill home/h.png --remember");
  test_check_command("cp -r home clone");
  test_check_command("molehill-cli rebuild clone/a.molehill");
  test_check_command(WITHOUT_STATE "molehill-cli rebuild clone/a.molehill");
  test_check_command("mv home/a.molehill home/renamed.molehill");
  test_check_command("molehill-cli rebuild home/renamed.molehill");
  test_check_command("mv home moved");
  test_check_command("molehill-cli rebuild moved/renamed.molehill");
  assert_file_list("moved", "*", "h.png h.png.json renamed.molehill");
}

static void
test_rebuild_checks_every_target(void) {
  static const char *const LINK_NAMES[] = {"h_x0_y0.png.json", "h_x1_y1.png",
                                           "h_png_slope_x1_y0.png", "m.mtl", "u.json"};
  test_check_command("mkdir -p linked/project");
  test_check_command("echo original > linked/notes.txt");
  test_write_file("linked/project/p.json",
                  "{'size': 33, 'exports': [{'file': 'h.png', 'tiles': 2, 'with': 'slope'}, "
                  "{'file': 'm.obj'}, {'file': 'u.raw', 'for': 'unreal'}]}");
  for (size_t i = 0; i < G_N_ELEMENTS(LINK_NAMES); i++) {
    test_check_command("find linked -type l -delete");
    test_check_command("ln -s ../notes.txt linked/project/%s", LINK_NAMES[i]);
    assert_fails_without_changes("linked", "molehill-cli rebuild linked/project/p.json",
                                 "--anywhere");
  }
}

static void
test_outside_directories_stay_private(void) {
  test_check_command("mkdir -p site/maps site/Secret");
  test_check_command("cp coast.molehill site/maps/p.molehill");
  test_check_command("molehill-cli export site/maps/p.molehill site/Secret/a.tif --remember");
  test_check_command("molehill-cli export site/maps/p.molehill site/maps/b.tif --remember");
  test_check_command(
      "unzip -p site/maps/p.molehill project.json | (! grep -e Secret -e '\\.\\./')");
  test_check_command("rm site/*/*.tif");
  assert_cli_fails("rebuild site/maps/p.molehill", 1, "--anywhere");
  test_check_command("mv site moved-site");
  test_check_command("molehill-cli rebuild moved-site/maps/p.molehill --anywhere");
  assert_file_list("moved-site/Secret", "*", "a.tif");

  /* Another user gets the rest, and chooses a directory without disturbing the author's. */
  test_check_command("rm moved-site/*/*.tif");
  test_check_command("mkdir moved-site/theirs");
  const char *other_user = "XDG_STATE_HOME=$PWD/other-user molehill-cli";
  g_auto(TestCommandResult) result =
      test_run_command("%s rebuild moved-site/maps/p.molehill --anywhere", other_user);
  g_assert_cmpint(result.exit_status, ==, 1);
  assert_contains(result.stderr_text, "a.tif: its directory is outside");
  assert_file_list("moved-site/maps", "*", "b.tif p.molehill");
  test_check_command("%s export moved-site/maps/p.molehill moved-site/theirs/a.tif --remember",
                     other_user);
  test_check_command("rm moved-site/theirs/*");
  test_check_command("%s rebuild moved-site/maps/p.molehill --anywhere", other_user);
  test_check_command("molehill-cli rebuild moved-site/maps/p.molehill --anywhere");
  assert_file_list("moved-site/theirs", "*", "a.tif");
  assert_file_list("moved-site/Secret", "*", "a.tif");
}

static void
test_stored_outside_paths_still_rebuild(void) {
  test_check_command("mkdir -p old/maps old/Game");
  test_write_file("old/maps/p.json", "{'size': 33, 'exports': [{'file': '../Game/a.tif'}]}");
  test_check_command("molehill-cli new old/maps/p.molehill --from old/maps/p.json");
  test_check_command("unzip -p old/maps/p.molehill project.json | (! grep Game)");
  test_check_command("molehill-cli rebuild old/maps/p.molehill --anywhere");
  assert_file_list("old/Game", "*", "a.tif");
}

static void
test_stale_tiles_are_removed(void) {
  static const char *const CASES[][2] = {
      {"t.png --with slope", "t_png_slope_x0_y0.png t_x0_y0.png t_x0_y0.png.json"},
      {"t.tif", "t_x0_y0.tif"},
      {"t.stl", "t_x0_y0.stl"},
      {"t.png --layer flow", "t_x0_y0.png"}};
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    test_check_command("rm -rf tiles fresh");
    test_check_command("mkdir tiles fresh");
    test_check_command("molehill-cli export coast.molehill tiles/%s --tiles 4", CASES[i][0]);
    test_check_command("molehill-cli export coast.molehill tiles/%s --tiles 2", CASES[i][0]);
    test_check_command("molehill-cli export coast.molehill fresh/%s --tiles 2", CASES[i][0]);
    test_check_command("diff -r tiles fresh");
    assert_file_list("tiles", "*x0_y0*", CASES[i][1]);
  }
  test_check_command("molehill-cli export coast.molehill tiles/t.png");
  assert_file_list("tiles", "*", "t.png t.png.json");
}

static void
test_sidecars_identify_stale_tiles(void) {
  test_check_command("mkdir cloned");
  test_check_command(WITHOUT_STATE
                     "molehill-cli export coast.molehill cloned/t.png --tiles 4 --with slope");
  test_check_command("cp cloned/t_x0_y0.png cloned/t_x7_y7.png");
  test_check_command("cp cloned/t_x0_y0.png.json cloned/t_x7_y7.png.json");
  test_check_command("molehill-cli export coast.molehill cloned/t.png");
  assert_file_list("cloned", "*", "t.png t.png.json t_x7_y7.png t_x7_y7.png.json");
}

static void
test_other_files_are_kept(void) {
  test_check_command("mkdir kept");
  test_check_command("molehill-cli export coast.molehill kept/t.png --tiles 3");
  test_check_command("echo mine > kept/t_x8_y8.png");
  test_check_command("echo edited >> kept/t_x2_y0.png");
  test_check_command("molehill-cli export coast.molehill kept/t_x2_y1.png");
  test_check_command("molehill-cli export coast.molehill kept/t_x0_y9.png");
  for (int i = 0; i < 2; i++) {
    g_autofree char *output = test_capture_output("molehill-cli export coast.molehill kept/t.png");
    assert_contains(output, "kept: t_x0_y9.png, t_x2_y0.png");
    assert_file_list("kept", "*",
                     "t.png t.png.json t_x0_y9.png t_x0_y9.png.json t_x2_y0.png "
                     "t_x2_y0.png.json t_x2_y1.png t_x2_y1.png.json t_x8_y8.png");
  }
}

static void
test_stale_sidecar_is_removed(void) {
  test_check_command("mkdir sidecars");
  test_check_command("molehill-cli export coast.molehill sidecars/a.png");
  test_check_command(WITHOUT_STATE "molehill-cli export coast.molehill sidecars/b.png");
  test_write_file("sidecars/c.png.json", "{'min': 0, 'max': 90, 'extent': [1, 1]}");
  for (const char *const *name = (const char *[]){"a", "b", "c", nullptr}; *name; name++)
    test_check_command("molehill-cli export coast.molehill sidecars/%s.png --layer slope", *name);
  assert_file_list("sidecars", "*", "a.png b.png c.png c.png.json");
}

static void
test_input_of_another_project_is_not_stale(void) {
  test_check_command("mkdir chained");
  test_check_command_in("chained", "molehill-cli export ../f.molehill c.png");
  test_check_command_in("chained", "molehill-cli import c.png c.molehill --size 65");
  test_check_command_in("chained", "molehill-cli export ../f.molehill c.png");
  g_autofree char *output =
      test_capture_output("molehill-cli export coast.molehill chained/c.png --tiles 2");
  assert_contains(output, "kept: c.png, c.png.json");
  assert_file_list("chained", "c.p*", "c.png c.png.json");
}

static void
test_input_of_another_project_needs_replace(void) {
  test_check_command("mkdir shared");
  test_check_command_in("shared", "cp ../coast.molehill p.molehill");
  test_check_command_in("shared", "molehill-cli export p.molehill base.tif --remember");
  test_check_command_in("shared", "molehill-cli export ../f.molehill original.tif");
  test_check_command_in("shared", "cp original.tif base.tif");
  test_check_command_in("shared", "molehill-cli import base.tif dem.molehill --size 65");
  const char *expected = "base.tif: this file is an input of another project; add --replace";
  assert_fails_without_changes("shared", "molehill-cli export coast.molehill shared/base.tif",
                               expected);
  assert_fails_without_changes("shared", "molehill-cli rebuild shared/p.molehill", expected);
  test_check_command("molehill-cli export coast.molehill shared/base.tif --replace");
  test_check_command("molehill-cli rebuild shared/p.molehill");
}

static void
test_gdal_derived_files_are_removed(void) {
  test_check_command("mkdir derived");
  test_check_command("molehill-cli export coast.molehill derived/s.tif");
  test_check_command_in("derived", "touch s.tif.aux.xml s.tif.ovr s.tif.msk other.tif.ovr");
  g_autofree char *output = test_capture_output("molehill-cli export f.molehill derived/s.tif");
  assert_contains(output, "removed: s.tif.aux.xml, s.tif.ovr, s.tif.msk");
  assert_file_list("derived", "*", "other.tif.ovr s.tif");
  test_check_command_in("derived", "touch s.tif.ovr");
  test_check_command("molehill-cli export coast.molehill derived/s.tif --tiles 2");
  assert_file_list("derived", "s.*", "");
}

static void
test_foreign_secondary_file_needs_replace(void) {
  test_check_command("mkdir foreign");
  test_write_file("foreign/o.mtl", "newmtl Brick");
  test_write_file("foreign/k_png_slope.png", "not an export");
  assert_fails_without_changes("foreign", "molehill-cli export coast.molehill foreign/o.obj",
                               "o.mtl: the export includes");
  assert_fails_without_changes(
      "foreign", "molehill-cli export coast.molehill foreign/k.png --with slope", "--replace");
  g_autofree char *output =
      test_capture_output("molehill-cli export coast.molehill foreign/o.obj --replace");
  assert_contains(output, "replaced: o.mtl");
}

static void
test_unrecorded_secondary_file_is_reported(void) {
  test_check_command("mkdir unrecorded");
  test_check_command(WITHOUT_STATE "molehill-cli export coast.molehill unrecorded/o.obj");
  g_autofree char *first_output =
      test_capture_output("molehill-cli export coast.molehill unrecorded/o.obj");
  assert_contains(first_output, "replaced: o.mtl, o_obj_colour.png");
  test_check_command("molehill-cli export coast.molehill unrecorded/o.obj | (! grep replaced)");
}

static void
test_tiff_and_dem_arguments(void) {
  test_check_command("molehill-cli export f.molehill long.TIFF");
  test_check_command("molehill-cli export f.molehill short.tif");
  g_assert_true(test_are_files_equal("long.TIFF", "short.tif"));
  g_assert_false(test_file_exists("long.TIFF.json"));
  assert_cli_fails("export short.tif out.png", 1, "molehill-cli import");
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  fixture_write_projects();
  g_test_add_func("/export-files/plan-lists-the-written-files", test_plan_lists_the_written_files);
  g_test_add_func("/export-files/project-is-never-replaced", test_project_is_never_replaced);
  g_test_add_func("/export-files/mask-is-never-replaced", test_mask_is_never_replaced);
  g_test_add_func("/export-files/source-is-never-replaced", test_source_is_never_replaced);
  g_test_add_func("/export-files/recorded-inputs-are-never-replaced",
                  test_recorded_inputs_are_never_replaced);
  g_test_add_func("/export-files/prj-of-compressed-source-is-never-replaced",
                  test_prj_of_compressed_source_is_never_replaced);
  g_test_add_func("/export-files/copy-must-take-over-outputs", test_copy_must_take_over_outputs);
  g_test_add_func("/export-files/copy-in-another-directory-must-take-over",
                  test_copy_in_another_directory_must_take_over);
  g_test_add_func("/export-files/moved-project-rebuilds", test_moved_project_rebuilds);
  g_test_add_func("/export-files/rebuild-checks-every-target", test_rebuild_checks_every_target);
  g_test_add_func("/export-files/outside-directories-stay-private",
                  test_outside_directories_stay_private);
  g_test_add_func("/export-files/stored-outside-paths-still-rebuild",
                  test_stored_outside_paths_still_rebuild);
  g_test_add_func("/export-files/stale-tiles-are-removed", test_stale_tiles_are_removed);
  g_test_add_func("/export-files/sidecars-identify-stale-tiles",
                  test_sidecars_identify_stale_tiles);
  g_test_add_func("/export-files/other-files-are-kept", test_other_files_are_kept);
  g_test_add_func("/export-files/stale-sidecar-is-removed", test_stale_sidecar_is_removed);
  g_test_add_func("/export-files/input-of-another-project-is-not-stale",
                  test_input_of_another_project_is_not_stale);
  g_test_add_func("/export-files/input-of-another-project-needs-replace",
                  test_input_of_another_project_needs_replace);
  g_test_add_func("/export-files/gdal-derived-files-are-removed",
                  test_gdal_derived_files_are_removed);
  g_test_add_func("/export-files/foreign-secondary-file-needs-replace",
                  test_foreign_secondary_file_needs_replace);
  g_test_add_func("/export-files/unrecorded-secondary-file-is-reported",
                  test_unrecorded_secondary_file_is_reported);
  g_test_add_func("/export-files/tiff-and-dem-arguments", test_tiff_and_dem_arguments);
  return test_run_all();
}

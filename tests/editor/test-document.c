#include "editor/fixtures.h"
#include "support/support.h"
#include "terrain/sculpt/brush-stroke.h"

static const MhTerrain *
wait_for_terrain(MhDocument *document) {
  TEST_WAIT_UNTIL(!mh_document_is_generating(document));
  return mh_document_get_terrain_result(document)->sculpt_scene->terrain;
}

static void
test_reset(void) {
  static const struct {
    const char *source_path, *expected_name, *expected_path;
    bool is_modified;
  } CASES[] = {
      {.expected_name = "Untitled"},
      {.source_path = "a/map.molehill", .expected_name = "map", .expected_path = "a/map.molehill"},
      {.source_path = "sample.json", .expected_name = "sample"},
      {.source_path = "dem.tif", .expected_name = "dem", .is_modified = true},
  };
  int reset_count = 0;
  g_autoptr(MhDocument) document = test_create_document(nullptr);
  g_autoptr(MhProject) project = mh_document_dup_project(document);
  test_count_signal(document, "reset", &reset_count);
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    test_commit_seed(document, 2);
    mh_document_reset(document, project, CASES[i].source_path);
    g_assert_cmpstr(mh_document_get_name(document), ==, CASES[i].expected_name);
    g_assert_cmpstr(mh_document_get_path(document), ==, CASES[i].expected_path);
    g_assert_cmpint(mh_document_is_modified(document), ==, CASES[i].is_modified);
    g_assert_null(mh_history_get_undo_name(mh_document_get_history(document)));
  }
  g_assert_cmpint(reset_count, ==, G_N_ELEMENTS(CASES));
  g_assert_true(wait_for_terrain(document) == project->terrain);
}

static void
test_undo_and_redo(void) {
  g_autoptr(MhDocument) document = test_create_document(nullptr);
  g_autoptr(MhTerrain) original = mh_terrain_ref(wait_for_terrain(document));
  guint revision = mh_document_get_revision(document);

  test_commit_seed(document, 2);
  g_assert_true(mh_document_is_modified(document));
  g_assert_null(mh_document_get_final_sculpt_scene(document));
  g_assert_cmpint(wait_for_terrain(document)->spec->seed, ==, 2);
  g_assert_nonnull(mh_document_get_final_sculpt_scene(document));

  mh_document_undo(document);
  g_assert_false(mh_document_is_modified(document));
  g_assert_true(wait_for_terrain(document) == original);

  mh_document_redo(document);
  g_assert_cmpint(wait_for_terrain(document)->spec->seed, ==, 2);
  g_assert_cmpuint(mh_document_get_revision(document), ==, revision + 3);
}

static void
test_pending_spec(void) {
  g_autoptr(MhDocument) document = test_create_document(nullptr);
  g_autoptr(MhTerrainSpec) spec = test_copy_spec_with_seed(document, 2);
  mh_document_set_pending_spec(document, spec);
  g_assert_cmpint(wait_for_terrain(document)->spec->seed, ==, 2);
  g_assert_cmpint(mh_document_get_spec(document)->seed, ==, 1);
  g_assert_false(mh_document_is_modified(document));
  g_assert_null(mh_document_get_final_sculpt_scene(document));
  g_autoptr(MhProject) unsaved = mh_document_dup_unsaved_project(document);
  g_assert_cmpint(unsaved->spec->seed, ==, 2);

  mh_document_discard_pending_edit(document);
  g_assert_cmpint(wait_for_terrain(document)->spec->seed, ==, 1);
  g_assert_null(mh_document_dup_unsaved_project(document));
}

static void
test_commit_of_pending_spec(void) {
  g_autoptr(MhDocument) document = test_create_document(nullptr);
  g_autoptr(MhTerrainSpec) spec = test_copy_spec_with_seed(document, 2);
  mh_document_set_pending_spec(document, spec);
  const MhTerrain *terrain = wait_for_terrain(document);
  mh_document_commit_edit(document, "Seed", spec, nullptr, false);
  g_assert_false(mh_document_is_generating(document));
  g_assert_true(mh_history_get_terrain(mh_document_get_history(document)) == terrain);
}

static float
sample_centre_height(MhDocument *document) {
  const MhScene *scene = mh_document_get_scene(document);
  return mh_grid_sample_at_world(scene->surface.heights, scene->extent_x / 2, scene->extent_y / 2);
}

static void
test_sculpt_edit(void) {
  int replaced_count = 0;
  int updated_count = 0;
  g_autoptr(MhDocument) document = test_create_document(nullptr);
  test_count_signal(document, "scene-replaced", &replaced_count);
  test_count_signal(document, "scene-updated", &updated_count);
  float original_height = sample_centre_height(document);
  const MhTerrainSpec *spec = mh_document_get_spec(document);
  MhSculptBrush brush = {
      .kind = MH_BRUSH_RAISE, .radius = 4000, .strength = 1, .falloff = 0.5F, .height = NAN};
  MhStrokeSample sample = {.x = spec->extent_x / 2, .y = spec->extent_y / 2, .pressure = 1};
  g_autoptr(MhBrushStroke) stroke = mh_brush_stroke_new(
      spec, &mh_document_get_final_sculpt_scene(document)->base, nullptr, brush, sample);
  sample.time = 1;
  mh_brush_stroke_add_sample(stroke, sample);
  MhEditState edit_state = *mh_document_get_edit_state(document);
  edit_state.sculpt_layer = (MhSculptLayer *)mh_brush_stroke_flush(stroke, G_MAXINT);

  /* During the stroke, the scene is updated in place. */
  mh_document_set_pending_sculpt(document, edit_state.sculpt_layer);
  g_assert_cmpint(updated_count, ==, 1);
  g_assert_false(mh_document_is_generating(document));
  g_assert_cmpfloat(sample_centre_height(document), >, original_height);

  /* After the commit, the worker updates the water. */
  mh_document_commit_edit(document, "Raise", nullptr, &edit_state, false);
  wait_for_terrain(document);
  g_assert_cmpint(replaced_count, ==, 1);

  mh_document_undo(document);
  wait_for_terrain(document);
  g_assert_cmpfloat(sample_centre_height(document), ==, original_height);
}

static void
test_edit_during_save(void) {
  g_autoptr(MhDocument) document = test_create_document(nullptr);
  test_commit_seed(document, 2);
  g_autoptr(MhProject) saved = mh_document_dup_project(document);
  test_commit_seed(document, 3);
  mh_document_mark_saved(document, saved, "map.molehill");
  g_assert_cmpstr(mh_document_get_path(document), ==, "map.molehill");
  g_assert_true(mh_document_is_modified(document));
  mh_document_undo(document);
  g_assert_false(mh_document_is_modified(document));
  wait_for_terrain(document);
}

static void
test_saved_exports(void) {
  g_autoptr(MhDocument) document = test_create_document(nullptr);
  g_autoptr(MhProject) without_export = mh_document_dup_project(document);
  g_autofree char *path = g_canonicalize_filename("heights.png", nullptr);
  g_autoptr(MhExportRequest) request = mh_export_request_new(path);
  mh_document_set_export_request(document, path, request);
  g_assert_cmpuint(mh_document_get_export_requests(document)->len, ==, 1);
  g_assert_null(mh_history_get_undo_name(mh_document_get_history(document)));
  mh_document_mark_saved(document, without_export, "map.molehill");
  g_assert_true(mh_document_is_modified(document));

  g_autoptr(MhProject) with_export = mh_document_dup_project(document);
  mh_document_mark_saved(document, with_export, "map.molehill");
  mh_document_set_export_request(document, path, request);
  g_assert_false(mh_document_is_modified(document));
}

static void
test_generator_upgrade(void) {
  int upgrade_count = 0;
  g_autoptr(MhDocument) document = test_create_document(nullptr);
  const MhTerrain *current = wait_for_terrain(document);
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_copy(current->spec);
  g_autoptr(MhTerrain) old = mh_terrain_new(spec, MH_GENERATOR_VERSION - 1, &current->surface,
                                            current->level, current->level_heights);
  g_autoptr(MhProject) project = mh_project_new(spec, old);
  test_count_signal(document, "generator-upgraded", &upgrade_count);
  mh_document_reset(document, project, nullptr);
  g_assert_true(wait_for_terrain(document) == old);
  test_commit_seed(document, 2);
  g_assert_cmpint(wait_for_terrain(document)->generator_version, ==, MH_GENERATOR_VERSION);
  test_commit_seed(document, 3);
  wait_for_terrain(document);
  g_assert_cmpint(upgrade_count, ==, 1);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/document/reset-sets-name-and-path", test_reset);
  g_test_add_func("/document/undo-and-redo-restore-terrain", test_undo_and_redo);
  g_test_add_func("/document/pending-spec-adds-no-undo-entry", test_pending_spec);
  g_test_add_func("/document/commit-keeps-pending-terrain", test_commit_of_pending_spec);
  g_test_add_func("/document/sculpt-edit-updates-scene-in-place", test_sculpt_edit);
  g_test_add_func("/document/edit-during-save-stays-unsaved", test_edit_during_save);
  g_test_add_func("/document/saved-exports-are-outside-history", test_saved_exports);
  g_test_add_func("/document/generator-upgrade-is-signalled-once", test_generator_upgrade);
  return test_run_all();
}

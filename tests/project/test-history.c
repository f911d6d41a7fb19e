/* The undo history, and the edit state that it and the project file store. */
#include "base/atomic-writer.h"
#include "base/file.h"
#include "formats/container/zip.h"
#include "project/history.h"
#include "support/support.h"
#include "terrain/generate/generator.h"
#include "terrain/sculpt/brush-stroke.h"

static const MhHistoryLimits UNLIMITED = {G_MAXSIZE, G_MAXSIZE};

static MhProject *
create_project(int resolution) {
  g_autoptr(MhTerrain) terrain =
      test_generate_terrain("{'size': %d, 'ground': 'coast'}", resolution);
  return mh_project_new(terrain->spec, terrain);
}

static void
push_seed(MhHistory *history, const char *name, int seed, bool merge) {
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_copy(mh_history_get_spec(history));
  spec->seed = seed;
  g_autoptr(MhTerrain) terrain = mh_terrain_generate(spec, nullptr);
  mh_history_push(history, name, spec, mh_history_get_edit_state(history), merge);
  mh_history_cache_terrain(history, terrain);
}

static MhSculptLayer *
apply_dab(const MhTerrain *terrain, const MhSculptLayer *before, MhBrushKind kind, float radius,
          double x, double y) {
  g_auto(MhSculptBase) base = mh_sculpt_base_create(terrain->surface.heights, true);
  g_autoptr(MhBrushStroke) stroke = mh_brush_stroke_new(
      terrain->spec, &base, before,
      (MhSculptBrush){.kind = kind, .radius = radius, .strength = 1, .falloff = 0.5F, .height = 77},
      (MhStrokeSample){x, y, 1});
  return mh_sculpt_layer_ref(mh_brush_stroke_flush(stroke, G_MAXINT));
}

static void
push_dab(MhHistory *history, MhBrushKind kind, float radius, double x, double y) {
  MhEditState edit_state = *mh_history_get_edit_state(history);
  g_autoptr(MhSculptLayer) layer =
      apply_dab(mh_history_get_terrain(history), edit_state.sculpt_layer, kind, radius, x, y);
  edit_state.sculpt_layer = layer;
  mh_history_push(history, "dab", mh_history_get_spec(history), &edit_state, false);
}

static void
test_undo_and_redo(void) {
  g_autoptr(MhProject) project = create_project(33);
  g_autoptr(MhHistory) history = mh_history_new(project, UNLIMITED);
  push_seed(history, "nothing", 1, false);
  g_assert_null(mh_history_get_undo_name(history));
  push_seed(history, "slide", 2, true);
  push_seed(history, "slide", 3, true);
  push_seed(history, "other", 4, true);
  mh_history_undo(history);
  g_assert_cmpint(mh_history_get_terrain(history)->spec->seed, ==, 3);
  g_assert_cmpstr(mh_history_get_redo_name(history), ==, "other");
  g_assert_true(mh_history_is_modified(history));
  mh_history_undo(history);
  g_assert_false(mh_history_is_modified(history));
  mh_history_redo(history);
  push_seed(history, "branch", 5, false);
  g_assert_null(mh_history_get_redo_name(history));
}

static void
test_terrain_cache_respects_its_limit(void) {
  g_autoptr(MhProject) project = create_project(33);
  g_autoptr(MhHistory) history = mh_history_new(
      project, (MhHistoryLimits){G_MAXSIZE, 2 * mh_terrain_get_byte_size(project->terrain)});
  for (int seed = 2; seed <= 6; seed++)
    push_seed(history, "seed", seed, false);
  for (int seed = 6; seed >= 2; seed--) {
    g_assert_cmpint(mh_history_get_terrain(history) != nullptr, ==, seed >= 5);
    mh_history_undo(history);
  }
  g_assert_true(mh_history_get_terrain(history) == project->terrain);
}

/* Returns the bytes of sculpt tiles that undoable entries do not share with their predecessors. */
static size_t
measure_undo_bytes(MhHistory *history) {
  size_t byte_size = 0;
  while (mh_history_get_undo_name(history)) {
    const MhSculptLayer *layer = mh_history_get_edit_state(history)->sculpt_layer;
    mh_history_undo(history);
    byte_size += mh_sculpt_layer_get_unshared_byte_size(
        layer, mh_history_get_edit_state(history)->sculpt_layer);
  }
  while (mh_history_get_redo_name(history))
    mh_history_redo(history);
  return byte_size;
}

static void
test_memory_is_proportional_to_edited_area(void) {
  constexpr size_t MAX_BYTES = 1 << 20;
  g_autoptr(MhProject) project = create_project(1025);
  g_autoptr(MhHistory) history = mh_history_new(project, (MhHistoryLimits){MAX_BYTES, G_MAXSIZE});
  push_dab(history, MH_BRUSH_RAISE, 20000, 15000, 15000);
  g_assert_cmpuint(measure_undo_bytes(history), >, 4 << 20);
  push_dab(history, MH_BRUSH_RAISE, 300, 1000, 1000);
  g_assert_cmpuint(measure_undo_bytes(history), <, 20000);
  for (int i = 0; i < 100; i++)
    push_dab(history, MH_BRUSH_RAISE, 300, 1000, 1000);
  g_assert_cmpuint(measure_undo_bytes(history), <=, MAX_BYTES);
  int undo_count = 0;
  for (; mh_history_get_undo_name(history); undo_count++)
    mh_history_undo(history);
  g_assert_true(undo_count > 50 && undo_count < 70);
  g_assert_true(mh_history_is_modified(history));
}

static MhGrid *
compute_heights(const MhHistory *history) {
  g_autoptr(MhTerrain) terrain = mh_terrain_apply_sculpt_layer(
      mh_history_get_terrain(history), mh_history_get_edit_state(history)->sculpt_layer);
  return mh_grid_copy(terrain->surface.heights);
}

static void
test_undo_restores_every_byte(void) {
  g_autoptr(GRand) generator = g_rand_new_with_seed(8);
  g_autoptr(MhProject) project = create_project(200);
  g_autoptr(MhHistory) history = mh_history_new(project, UNLIMITED);
  g_autoptr(GPtrArray) surfaces = g_ptr_array_new_with_free_func((GDestroyNotify)mh_grid_unref);
  for (int i = 0; i < 60; i++) {
    g_ptr_array_add(surfaces, compute_heights(history));
    if (i % 10 == 9)
      push_seed(history, "seed", i, false);
    else
      push_dab(history, (MhBrushKind)g_rand_int_range(generator, 0, MH_BRUSH_STAMP),
               (float)g_rand_double_range(generator, 100, 9000),
               g_rand_double_range(generator, 0, 30000), g_rand_double_range(generator, 0, 30000));
  }
  for (guint i = surfaces->len; i-- > 0;) {
    mh_history_undo(history);
    g_autoptr(MhGrid) surface = compute_heights(history);
    assert_grids_equal(surface, surfaces->pdata[i]);
  }
}

static void
test_edit_state_round_trip(void) {
  g_autoptr(MhProject) project = create_project(300);
  g_autoptr(MhSculptLayer) flat =
      apply_dab(project->terrain, nullptr, MH_BRUSH_FLATTEN, 3000, 9000, 9000);
  project->edit_state.sculpt_layer =
      apply_dab(project->terrain, flat, MH_BRUSH_SMOOTH, 4000, 12000, 9000);
  test_check_command("ppmpat -camo 40 30 | pnmtojpeg -comment=private > photo.jpg");
  g_autoptr(GBytes) photo = test_read_file("photo.jpg");
  project->edit_state.reference_image = mh_reference_image_decode(photo, false, nullptr);
  project->edit_state.appearance.sun_azimuth = 90;
  g_assert_true(mh_project_save(project, "l.molehill", nullptr));
  test_check_command("! grep -q private l.molehill");
  test_check_command("molehill-cli export l.molehill l.tif");

  g_autoptr(MhProject) loaded = test_load_project("l.molehill");
  g_autoptr(MhTerrain) expected =
      mh_terrain_apply_sculpt_layer(project->terrain, project->edit_state.sculpt_layer);
  g_autoptr(MhTerrain) reopened =
      mh_terrain_apply_sculpt_layer(loaded->terrain, loaded->edit_state.sculpt_layer);
  g_autoptr(MhGrid) exported = test_read_raster("l.tif");
  assert_grids_equal(reopened->surface.heights, expected->surface.heights);
  assert_grids_equal(reopened->surface.river_coverage, expected->surface.river_coverage);
  assert_grids_equal(exported, expected->surface.heights);
  g_assert_cmpmem(loaded->edit_state.reference_image->mipmap->levels[0]->pixels, 4800,
                  project->edit_state.reference_image->mipmap->levels[0]->pixels, 4800);
  g_assert_cmpfloat(loaded->edit_state.appearance.sun_azimuth, ==, 90);

  g_autoptr(GBytes) zip = test_read_file("l.molehill");
  g_autoptr(GHashTable) members = mh_decode_zip(zip, G_MAXSIZE, nullptr);
  g_hash_table_insert(members, g_strdup("sculpt.bin"), g_bytes_new("cut", 3));
  g_autoptr(GBytes) damaged = mh_encode_zip(members, nullptr);
  g_assert_true(mh_file_write("damaged.molehill", damaged, nullptr));
  g_auto(TestCommandResult) result = test_run_command("molehill-cli info damaged.molehill");
  assert_contains(result.stderr_text, "sculpt.bin in the project is damaged");
}

static void
test_sculpting_survives_a_new_extent(void) {
  for (int stretch = 0; stretch < 2; stretch++) {
    g_autoptr(MhTerrain) terrain = test_generate_terrain(
        "{'size': 257, 'marks': [{'kind': 'peak', 'points': [[22500, 15000]], 'radius': 3000, 'height': 2000}]}");
    g_autoptr(MhProject) project = mh_project_new(terrain->spec, terrain);
    project->edit_state.sculpt_layer =
        apply_dab(terrain, nullptr, MH_BRUSH_FLATTEN, 3000, 6000, 9000);
    g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_copy(terrain->spec);
    spec->resolution = 481;
    mh_project_set_transformed_spec(project, spec,
                                    mh_terrain_spec_set_extent(spec, 60000, 45000, stretch));
    g_assert_true(mh_project_ensure_terrain(project, nullptr, nullptr));
    g_autoptr(MhTerrain) resized =
        mh_terrain_apply_sculpt_layer(project->terrain, project->edit_state.sculpt_layer);
    const MhGrid *heights = resized->surface.heights;
    g_assert_cmpfloat_with_epsilon(stretch ? mh_grid_sample_at_world(heights, 12000, 13500)
                                           : mh_grid_sample_at_world(heights, 21000, 16500),
                                   77, 0.01);
    g_assert_cmpfloat_with_epsilon(mh_grid_sample_at_world(heights, stretch ? 45000 : 37500, 22500),
                                   2000, 0.5);
  }
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/history/undo-and-redo", test_undo_and_redo);
  g_test_add_func("/history/terrain-cache-respects-its-limit",
                  test_terrain_cache_respects_its_limit);
  g_test_add_func("/history/memory-is-proportional-to-edited-area",
                  test_memory_is_proportional_to_edited_area);
  g_test_add_func("/history/undo-restores-every-byte", test_undo_restores_every_byte);
  g_test_add_func("/history/edit-state-round-trip", test_edit_state_round_trip);
  g_test_add_func("/history/sculpting-survives-a-new-extent", test_sculpting_survives_a_new_extent);
  return test_run_all();
}

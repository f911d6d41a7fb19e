/* The sculpt layer keeps its data through changes of resolution and extent. */
#include "support/support.h"
#include "terrain/sculpt/brush-stroke.h"

/* Positions on the 30 km map, in metres. The detail lies far from the later strokes. */
constexpr float DETAIL_POSITION = 6000;
constexpr float STROKE_POSITION = 24000;

static void
apply_stroke(MhProject *project, MhBrushKind kind, float radius, float position) {
  g_assert_true(mh_project_ensure_terrain(project, nullptr, nullptr));
  g_auto(MhSculptBase) base = mh_sculpt_base_create(project->terrain->surface.heights, true);
  g_autoptr(MhSculptLayer) previous = project->edit_state.sculpt_layer;
  MhSculptBrush brush = {.kind = kind,
                         .radius = radius,
                         .strength = 1,
                         .falloff = 0.3F,
                         .height = kind == MH_BRUSH_FLATTEN ? 77 : NAN};
  g_autoptr(MhBrushStroke) stroke = mh_brush_stroke_new(project->spec, &base, previous, brush,
                                                        (MhStrokeSample){position, position, 1});
  mh_brush_stroke_add_sample(stroke, (MhStrokeSample){position, position, 1, 0.4});
  project->edit_state.sculpt_layer = mh_sculpt_layer_ref(mh_brush_stroke_flush(stroke, G_MAXINT));
}

static void
resize_map(MhProject *project, int resolution, double extent_x, double extent_y, bool stretch) {
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_copy(project->spec);
  spec->resolution = resolution;
  mh_project_set_transformed_spec(project, spec,
                                  mh_terrain_spec_set_extent(spec, extent_x, extent_y, stretch));
}

static MhGrid *
compute_heights(MhProject *project) {
  g_assert_true(mh_project_ensure_terrain(project, nullptr, nullptr));
  g_autoptr(MhTerrain) sculpted =
      mh_terrain_apply_sculpt_layer(project->terrain, project->edit_state.sculpt_layer);
  return mh_grid_ref(sculpted->surface.heights);
}

static MhGrid *
crop_square(const MhGrid *heights, float centre, float radius) {
  return mh_grid_crop(heights, mh_grid_geometry_get_window(&heights->geometry, centre - radius,
                                                           centre - radius, centre + radius,
                                                           centre + radius));
}

static MhProject *
create_sculpted_project(void) {
  g_autoptr(MhTerrainSpec) spec = test_parse_spec("{'size': 257}");
  MhProject *project = mh_project_new(spec, nullptr);
  apply_stroke(project, MH_BRUSH_ROUGHEN, 3000, DETAIL_POSITION);
  apply_stroke(project, MH_BRUSH_TERRACE, 1500, DETAIL_POSITION);
  apply_stroke(project, MH_BRUSH_SMOOTH, 500, DETAIL_POSITION);
  return project;
}

static MhProject *
save_and_reload(MhProject *project) {
  g_autoptr(MhProject) saved = project;
  g_assert_true(mh_project_save(saved, "sculpted.molehill", nullptr));
  MhProject *loaded = test_load_project("sculpted.molehill");
  g_autoptr(MhGrid) expected = compute_heights(saved);
  g_autoptr(MhGrid) actual = compute_heights(loaded);
  assert_grids_equal(actual, expected);
  return loaded;
}

static void
test_stroke_on_another_grid_has_local_effect(void) {
  static const struct {
    int resolution;
    double extent_x, extent_y;
    bool stretch;
    float stroke_position;
  } cases[] = {
      {65, 30000, 30000, true, STROKE_POSITION},
      {100, 30000, 30000, true, STROKE_POSITION},
      {400, 30000, 30000, true, STROKE_POSITION},
      {257, 30000, 10000, true, 9000},
      {257, 8000, 8000, false, 6000},
      {257, 100000, 70000, false, 50000},
  };
  g_autoptr(MhProject) project = create_sculpted_project();
  g_autoptr(MhGrid) previous = compute_heights(project);
  g_autoptr(MhGrid) expected = crop_square(previous, DETAIL_POSITION, 4000);
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    resize_map(project, cases[i].resolution, cases[i].extent_x, cases[i].extent_y,
               cases[i].stretch);
    apply_stroke(project, MH_BRUSH_RAISE, 1000, cases[i].stroke_position);
    project = save_and_reload(project);
    resize_map(project, 257, 30000, 30000, cases[i].stretch);
    g_autoptr(MhGrid) heights = compute_heights(project);
    g_autoptr(MhGrid) actual = crop_square(heights, DETAIL_POSITION, 4000);
    assert_grids_equal(actual, expected);
    g_assert_cmpfloat(test_compute_rms_difference(heights, previous), >, 1);
    mh_grid_unref(previous);
    previous = g_steal_pointer(&heights);
  }
}

static void
test_extreme_extents_are_reversible(void) {
  g_autoptr(MhProject) project = create_sculpted_project();
  g_autoptr(MhGrid) expected = compute_heights(project);
  resize_map(project, 33, 1, 1, false);
  resize_map(project, 33, 50000000, 50000000, false);
  project = save_and_reload(project);
  resize_map(project, 257, 30000, 30000, false);
  g_autoptr(MhGrid) actual = compute_heights(project);
  assert_grids_equal(actual, expected);
  g_assert_null(project->edit_state.sculpt_layer->source->source);
}

/* Returns, at resolution 257, the heights under a stroke that is made at resolution 65. */
static MhGrid *
compute_coarse_stroke(MhBrushKind kind) {
  g_autoptr(MhProject) project = create_sculpted_project();
  resize_map(project, 65, 30000, 30000, true);
  apply_stroke(project, kind, 5500, DETAIL_POSITION);
  resize_map(project, 257, 30000, 30000, true);
  g_autoptr(MhGrid) heights = compute_heights(project);
  return crop_square(heights, DETAIL_POSITION, 1500);
}

static void
test_coarse_strokes_apply_to_fine_detail(void) {
  g_autoptr(MhProject) project = create_sculpted_project();
  g_autoptr(MhGrid) heights = compute_heights(project);
  g_autoptr(MhGrid) sculpted = crop_square(heights, DETAIL_POSITION, 1500);
  g_autoptr(MhGrid) unsculpted =
      crop_square(project->terrain->surface.heights, DETAIL_POSITION, 1500);
  g_autoptr(MhGrid) raised = compute_coarse_stroke(MH_BRUSH_RAISE);
  g_autoptr(MhGrid) flattened = compute_coarse_stroke(MH_BRUSH_FLATTEN);
  g_autoptr(MhGrid) erased = compute_coarse_stroke(MH_BRUSH_ERASE);
  float rise = raised->samples[0] - sculpted->samples[0];
  g_assert_cmpfloat(rise, >, 100);
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&sculpted->geometry); i++) {
    g_assert_cmpfloat_with_epsilon(raised->samples[i], sculpted->samples[i] + rise, 0.01);
    g_assert_cmpfloat(flattened->samples[i], ==, 77);
  }
  assert_grids_equal(erased, unsculpted);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/sculpt-resampling/stroke-on-another-grid-has-local-effect",
                  test_stroke_on_another_grid_has_local_effect);
  g_test_add_func("/sculpt-resampling/extreme-extents-are-reversible",
                  test_extreme_extents_are_reversible);
  g_test_add_func("/sculpt-resampling/coarse-strokes-apply-to-fine-detail",
                  test_coarse_strokes_apply_to_fine_detail);
  return test_run_all();
}

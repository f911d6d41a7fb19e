/* What each sculpting brush does to the heights. */
#include "raster/filter.h"
#include "render/scene/sculpt-scene.h"
#include "support/support.h"
#include "terrain/sculpt/brush-stroke.h"
#include "terrain/sculpt/layer-resample.h"

/* In m. The default stroke runs east through the centre of a 30 km map. */
constexpr int CENTRE = 15000;
constexpr int RADIUS = 2500;
constexpr int START_X = 12000;
constexpr int END_X = 18000;

static MhTerrain *default_terrain;

static MhSculptBrush
create_brush(MhBrushKind kind) {
  return (MhSculptBrush){
      .kind = kind, .radius = RADIUS, .strength = 1, .falloff = 0.5F, .height = NAN};
}

/* Applies a straight stroke in `event_count` samples, and flushes 5 tiles after each. */
static MhSculptLayer *
apply_stroke(const MhTerrain *terrain, const MhSculptLayer *before, MhSculptBrush brush,
             MhStrokeSample from, MhStrokeSample to, int event_count) {
  g_auto(MhSculptBase) base = mh_sculpt_base_create(terrain->surface.heights, true);
  g_autoptr(MhBrushStroke) stroke = mh_brush_stroke_new(terrain->spec, &base, before, brush, from);
  for (int i = 1; i <= event_count; i++) {
    mh_brush_stroke_add_sample(stroke, (MhStrokeSample){from.x + (to.x - from.x) * i / event_count,
                                                        from.y + (to.y - from.y) * i / event_count,
                                                        to.pressure, to.time * i / event_count});
    mh_brush_stroke_flush(stroke, 5);
  }
  while (mh_brush_stroke_has_pending_work(stroke))
    mh_brush_stroke_flush(stroke, 5);
  return mh_sculpt_layer_ref(mh_brush_stroke_flush(stroke, 0));
}

static MhSculptLayer *
apply_default_stroke(const MhSculptLayer *before, MhSculptBrush brush) {
  return apply_stroke(default_terrain, before, brush, (MhStrokeSample){START_X, CENTRE, 1},
                      (MhStrokeSample){END_X, CENTRE, 1, 0.99}, 10);
}

static MhSculptLayer *
apply_stationary_stroke(const MhTerrain *terrain, const MhSculptLayer *before, MhSculptBrush brush,
                        double x, double y, double seconds) {
  return apply_stroke(terrain, before, brush, (MhStrokeSample){x, y, 1},
                      (MhStrokeSample){x, y, 1, seconds}, 20);
}

/* Takes ownership of `layer`. */
static MhGrid *
composite_heights(const MhTerrain *terrain, MhSculptLayer *layer) {
  g_autoptr(MhTerrain) sculpted = mh_terrain_apply_sculpt_layer(terrain, layer);
  mh_sculpt_layer_unref(layer);
  return mh_grid_ref(sculpted->surface.heights);
}

/* Also asserts that no sample outside the brush radius has changed. */
static MhGrid *
compute_stroke_heights(MhSculptBrush brush) {
  MhGrid *heights = composite_heights(default_terrain, apply_default_stroke(nullptr, brush));
  const MhGridGeometry *geometry = &heights->geometry;
  for (int i = 0; i < (int)mh_grid_geometry_count_samples(geometry); i++) {
    float x = mh_grid_geometry_get_x(geometry, i % geometry->column_count);
    if (mh_hypot(x - mh_clamp(x, START_X, END_X),
                 mh_grid_geometry_get_y(geometry, i / geometry->column_count) - CENTRE) >
        RADIUS + 1)
      g_assert_cmpfloat(heights->samples[i], ==, default_terrain->surface.heights->samples[i]);
  }
  return heights;
}

static MhGrid *
crop_stroke_interior(const MhGrid *heights) {
  return mh_grid_crop(heights, mh_grid_geometry_get_window(&heights->geometry, START_X,
                                                           CENTRE - 900, END_X, CENTRE + 900));
}

static float
get_height_change(const MhGrid *heights, float x, float y) {
  return mh_grid_sample_at_world(heights, x, y) -
         mh_grid_sample_at_world(default_terrain->surface.heights, x, y);
}

/* Returns the RMS difference from the blurred heights. */
static double
measure_roughness(const MhGrid *heights) {
  g_autoptr(MhGrid) interior = crop_stroke_interior(heights);
  g_autoptr(MhGrid) blurred = mh_grid_copy(interior);
  mh_grid_blur(blurred, 2);
  return test_compute_rms_difference(interior, blurred);
}

static void
test_raise_and_lower(void) {
  MhSculptBrush brush = create_brush(MH_BRUSH_RAISE);
  g_autoptr(MhGrid) raised = compute_stroke_heights(brush);
  g_autoptr(MhGrid) lowered = compute_stroke_heights(create_brush(MH_BRUSH_LOWER));
  brush.is_inverted = true;
  g_autoptr(MhGrid) inverted = compute_stroke_heights(brush);
  g_assert_cmpfloat(get_height_change(raised, CENTRE, CENTRE), >, 500);
  g_assert_cmpfloat(get_height_change(raised, CENTRE, CENTRE + 2000), <,
                    get_height_change(raised, CENTRE, CENTRE) / 3);
  g_assert_cmpfloat_with_epsilon(get_height_change(lowered, CENTRE, CENTRE),
                                 -get_height_change(raised, CENTRE, CENTRE), 0.01);
  assert_grids_equal(inverted, lowered);
}

static void
test_strength_pressure_falloff_and_time(void) {
  MhSculptBrush brush = create_brush(MH_BRUSH_RAISE);
  g_autoptr(MhGrid) full =
      composite_heights(default_terrain, apply_stationary_stroke(default_terrain, nullptr, brush,
                                                                 CENTRE, CENTRE, 0.99));
  g_autoptr(MhGrid) longer =
      composite_heights(default_terrain, apply_stationary_stroke(default_terrain, nullptr, brush,
                                                                 CENTRE, CENTRE, 1.99));
  g_autoptr(MhGrid) low_pressure = composite_heights(
      default_terrain,
      apply_stroke(default_terrain, nullptr, brush, (MhStrokeSample){CENTRE, CENTRE, 0.25},
                   (MhStrokeSample){CENTRE, CENTRE, 0.25, 0.99}, 20));
  brush.strength = 0.5F;
  brush.falloff = 0;
  g_autoptr(MhGrid) hard =
      composite_heights(default_terrain, apply_stationary_stroke(default_terrain, nullptr, brush,
                                                                 CENTRE, CENTRE, 0.99));
  float rise = get_height_change(full, CENTRE, CENTRE);
  g_assert_cmpfloat_with_epsilon(get_height_change(longer, CENTRE, CENTRE), 2 * rise, 0.1);
  g_assert_cmpfloat_with_epsilon(get_height_change(low_pressure, CENTRE, CENTRE), rise / 4, 0.1);
  g_assert_cmpfloat_with_epsilon(get_height_change(hard, CENTRE + RADIUS - 200, CENTRE), rise / 2,
                                 0.1);
}

static void
test_smooth_and_roughen(void) {
  g_autoptr(MhGrid) smoothed = compute_stroke_heights(create_brush(MH_BRUSH_SMOOTH));
  g_autoptr(MhGrid) roughened = compute_stroke_heights(create_brush(MH_BRUSH_ROUGHEN));
  g_assert_cmpfloat(measure_roughness(smoothed), <,
                    measure_roughness(default_terrain->surface.heights) / 5);
  g_assert_cmpfloat(measure_roughness(roughened), >,
                    measure_roughness(default_terrain->surface.heights) * 1.5);
}

static void
test_smoothed_path_follows_new_terrain(void) {
  MhSculptBrush brush = create_brush(MH_BRUSH_SMOOTH);
  brush.radius = 300;
  g_autoptr(MhTerrain) other = test_generate_terrain("{'size': 513, 'seed': 9}");
  g_autoptr(MhGrid) heights = composite_heights(other, apply_default_stroke(nullptr, brush));
  g_auto(MhSculptBase) base = mh_sculpt_base_create(other->surface.heights, true);
  for (int x = START_X; x <= END_X; x += 100)
    g_assert_cmpfloat_with_epsilon(mh_grid_sample_at_world(heights, (float)x, CENTRE),
                                   mh_grid_sample_at_world(base.blurred, (float)x, CENTRE), 8);
}

static void
test_flatten_holds_at_any_resolution_and_seed(void) {
  MhSculptBrush brush = create_brush(MH_BRUSH_FLATTEN);
  g_autoptr(MhGrid) automatic = compute_stroke_heights(brush);
  g_assert_cmpfloat_with_epsilon(
      mh_grid_sample_at_world(automatic, END_X, CENTRE),
      default_terrain->surface.heights
          ->samples[mh_grid_geometry_find_nearest_index(&automatic->geometry, START_X, CENTRE)],
      0.001);
  brush.height = 12;
  for (int size = 129; size < 1500; size = 3 * size + 10) {
    g_autoptr(MhTerrain) other = test_generate_terrain("{'size': %d, 'seed': %d}", size, size);
    g_autoptr(MhGrid) heights = composite_heights(other, apply_default_stroke(nullptr, brush));
    g_autoptr(MhGrid) interior = crop_stroke_interior(heights);
    g_assert_cmpfloat_with_epsilon(mh_grid_compute_range(interior).min, 12, size > 200 ? 0.001 : 2);
    g_assert_cmpfloat_with_epsilon(mh_grid_compute_range(interior).max, 12, size > 200 ? 0.001 : 2);
  }
}

static void
test_terrace(void) {
  MhSculptBrush brush = create_brush(MH_BRUSH_TERRACE);
  brush.height = 100;
  g_autoptr(MhGrid) heights = compute_stroke_heights(brush);
  g_autoptr(MhGrid) interior = crop_stroke_interior(heights);
  g_autoptr(MhGrid) before = crop_stroke_interior(default_terrain->surface.heights);
  size_t tread_count = 0;
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&interior->geometry); i++) {
    tread_count += fmodf(interior->samples[i], 100) == 50;
    g_assert_cmpfloat_with_epsilon(interior->samples[i], before->samples[i], 50);
  }
  g_assert_cmpuint(tread_count, >, mh_grid_geometry_count_samples(&interior->geometry) * 2 / 5);
}

static void
test_erode_incises_gullies_above_sea_level(void) {
  g_autoptr(MhTerrain) flat_terrain = test_generate_terrain("{'size': 513, 'relief': 0}");
  MhSculptBrush brush = create_brush(MH_BRUSH_RAISE);
  brush.falloff = 1;
  brush.radius = 5000;
  g_autoptr(MhSculptLayer) dome =
      apply_stationary_stroke(flat_terrain, nullptr, brush, CENTRE, CENTRE, 0.5);
  g_autoptr(MhGrid) before = composite_heights(flat_terrain, mh_sculpt_layer_ref(dome));
  brush = create_brush(MH_BRUSH_ERODE);
  brush.radius = 6000;
  g_autoptr(MhGrid) after = composite_heights(
      flat_terrain, apply_stationary_stroke(flat_terrain, dome, brush, CENTRE, CENTRE, 0.5));
  int valley_count = 0;
  float eroded_depth = 0;
  float recent_changes[3] = {0};
  for (int i = 0; i < 360; i++) {
    float x = CENTRE + 2500 * cosf((float)i * (float)G_PI / 180);
    float y = CENTRE + 2500 * sinf((float)i * (float)G_PI / 180);
    memmove(recent_changes, recent_changes + 1, 2 * sizeof *recent_changes);
    recent_changes[2] =
        mh_grid_sample_at_world(after, x, y) - mh_grid_sample_at_world(before, x, y);
    valley_count += recent_changes[1] < -40 && recent_changes[1] < recent_changes[0] &&
                    recent_changes[1] < recent_changes[2];
    eroded_depth -= recent_changes[2];
  }
  g_assert_cmpint(valley_count, >=, 8);
  g_assert_cmpfloat(eroded_depth, >, 0);
  g_assert_cmpfloat(mh_grid_compute_range(after).min, >=, 0);

  brush.is_inverted = true;
  brush.radius = RADIUS;
  g_autoptr(MhGrid) deposited = compute_stroke_heights(brush);
  g_assert_cmpfloat(measure_roughness(deposited), <,
                    measure_roughness(default_terrain->surface.heights));
  for (int x = START_X; x < END_X; x += 100)
    g_assert_cmpfloat(get_height_change(deposited, (float)x, CENTRE), >=, 0);
}

static void
test_ramp(void) {
  g_autoptr(MhGrid) heights = compute_stroke_heights(create_brush(MH_BRUSH_RAMP));
  const float *initial_heights = default_terrain->surface.heights->samples;
  float start =
      initial_heights[mh_grid_geometry_find_nearest_index(&heights->geometry, START_X, CENTRE)];
  float end =
      initial_heights[mh_grid_geometry_find_nearest_index(&heights->geometry, END_X, CENTRE)];
  for (int x = START_X + 100; x < END_X; x += 100)
    g_assert_cmpfloat_with_epsilon(mh_grid_sample_at_world(heights, (float)x, CENTRE + 800),
                                   mh_lerp(start, end, mh_linearstep(START_X, END_X, (float)x)),
                                   0.01);
}

static float
compute_north_step(float, float y) {
  return y < 4 ? 1 : 0;
}

static void
test_stamp_rotates_toward_the_pointer(void) {
  g_auto(MhSurface) stamp_surface =
      test_create_surface((MhGridGeometry){11, 11, .cell_size = 1}, compute_north_step);
  MhSculptBrush brush = {.kind = MH_BRUSH_STAMP,
                         .radius = RADIUS,
                         .strength = 1,
                         .height = 300,
                         .stamp = stamp_surface.heights};
  g_autoptr(MhGrid) unrotated =
      composite_heights(default_terrain, apply_stationary_stroke(default_terrain, nullptr, brush,
                                                                 START_X, CENTRE, 1));
  g_assert_cmpfloat_with_epsilon(get_height_change(unrotated, START_X, CENTRE - 1800), 300, 0.01);
  g_assert_cmpfloat(get_height_change(unrotated, START_X + 1800, CENTRE), ==, 0);
  brush.is_inverted = true;
  g_autoptr(MhGrid) rotated = compute_stroke_heights(brush);
  g_assert_cmpfloat_with_epsilon(get_height_change(rotated, START_X + 1800, CENTRE), -300, 0.01);
  g_assert_cmpfloat(get_height_change(rotated, START_X, CENTRE - 1800), ==, 0);
}

static void
test_erase(void) {
  g_autoptr(MhSculptLayer) flat = apply_default_stroke(nullptr, create_brush(MH_BRUSH_FLATTEN));
  g_autoptr(MhSculptLayer) smooth = apply_default_stroke(flat, create_brush(MH_BRUSH_SMOOTH));
  MhSculptBrush brush = create_brush(MH_BRUSH_ERASE);
  g_autoptr(MhGrid) partly_erased = composite_heights(
      default_terrain, apply_stationary_stroke(default_terrain, smooth, brush, END_X, CENTRE, 0.2));
  g_assert_cmpfloat(get_height_change(partly_erased, END_X, CENTRE), ==, 0);
  g_assert_cmpfloat(get_height_change(partly_erased, CENTRE, CENTRE), !=, 0);
  brush.radius = 3 * RADIUS;
  g_autoptr(MhSculptLayer) erased = apply_default_stroke(smooth, brush);
  g_assert_true(mh_sculpt_layer_is_empty(erased));
}

static void
test_result_is_independent_of_event_rate(void) {
  for (MhBrushKind kind = 0; kind <= MH_BRUSH_RAMP; kind++) {
    MhSculptBrush brush = {
        .kind = kind, .radius = 900, .strength = 0.4F, .falloff = 0.7F, .height = NAN};
    MhStrokeSample from = {3000, 4000, 1};
    MhStrokeSample to = {26000, 21000, 1, 0.99};
    g_autoptr(MhGrid) slow = composite_heights(
        default_terrain, apply_stroke(default_terrain, nullptr, brush, from, to, 30));
    g_autoptr(MhGrid) fast = composite_heights(
        default_terrain, apply_stroke(default_terrain, nullptr, brush, from, to, 240));
    g_assert_cmpfloat(test_compute_rms_difference(slow, default_terrain->surface.heights), >, 0.5);
    g_assert_cmpfloat(test_compute_rms_difference(slow, fast), <, 0.001);
  }
}

static void
test_fast_stroke_leaves_no_gaps(void) {
  MhSculptBrush brush = create_brush(MH_BRUSH_RAISE);
  brush.radius = 600;
  g_autoptr(MhGrid) heights = composite_heights(
      default_terrain, apply_stroke(default_terrain, nullptr, brush, (MhStrokeSample){0, CENTRE, 1},
                                    (MhStrokeSample){30000, CENTRE, 1, 0.01}, 1));
  for (int x = 2000; x < 28000; x += 50)
    g_assert_cmpfloat_with_epsilon(get_height_change(heights, (float)x, CENTRE) /
                                       get_height_change(heights, CENTRE, CENTRE),
                                   1, 0.03);
}

static void
test_rivers_follow_the_sculpted_terrain(void) {
  MhSculptBrush brush = create_brush(MH_BRUSH_RAISE);
  brush.radius = 900;
  g_autoptr(MhSculptLayer) wall =
      apply_stroke(default_terrain, nullptr, brush, (MhStrokeSample){0, CENTRE, 1},
                   (MhStrokeSample){30000, CENTRE, 1, 5}, 20);
  g_autoptr(MhTerrain) dammed = mh_terrain_apply_sculpt_layer(default_terrain, wall);
  int before = 0;
  int after = 0;
  for (int x = 0; x < 30000; x += 30) {
    before +=
        mh_grid_sample_at_world(default_terrain->surface.river_coverage, (float)x, CENTRE) > 0.1F;
    after += mh_grid_sample_at_world(dammed->surface.river_coverage, (float)x, CENTRE) > 0.1F;
  }
  g_assert_cmpint(before, >, 0);
  g_assert_cmpint(after, ==, 0);

  brush.radius = 200;
  g_autoptr(MhSculptLayer) small_bump =
      apply_stationary_stroke(default_terrain, nullptr, brush, 500, 500, 0.01);
  g_autoptr(MhTerrain) perturbed_terrain =
      mh_terrain_apply_sculpt_layer(default_terrain, small_bump);
  g_autoptr(MhGrid) zeros =
      mh_grid_new_filled(default_terrain->surface.river_coverage->geometry, 0);
  g_assert_cmpfloat(
      test_compute_rms_difference(perturbed_terrain->surface.river_coverage,
                                  default_terrain->surface.river_coverage),
      <, 0.2 * test_compute_rms_difference(zeros, default_terrain->surface.river_coverage));
}

static void
test_breached_lake_drains(void) {
  g_autoptr(MhTerrain) lake = test_generate_terrain(
      "{'size': 513, 'marks': [{'kind': 'lake', 'points': [[12000, 15000]], 'radius': 1500, 'height': 500}]}");
  MhSculptBrush brush = {
      .kind = MH_BRUSH_FLATTEN, .radius = 400, .strength = 1, .falloff = 0.3F, .height = 470};
  g_autoptr(MhSculptLayer) canal =
      apply_stroke(lake, nullptr, brush, (MhStrokeSample){START_X + 800, CENTRE, 1},
                   (MhStrokeSample){END_X, CENTRE, 1, 1}, 10);
  g_autoptr(MhTerrain) drained = mh_terrain_apply_sculpt_layer(lake, canal);
  g_assert_cmpfloat(mh_surface_sample_water_at_world(&lake->surface, START_X, CENTRE), ==, 500);
  g_assert_cmpfloat_with_epsilon(
      mh_surface_sample_water_at_world(&drained->surface, START_X, CENTRE), 465, 6);
}

/* After strokes and undos, the scene equals a new scene of the exported terrain. */
static void
test_incremental_scene_equals_new_scene(void) {
  g_autoptr(GRand) generator = g_rand_new_with_seed(3);
  g_autoptr(GPtrArray) layers =
      g_ptr_array_new_with_free_func((GDestroyNotify)mh_sculpt_layer_unref);
  g_autoptr(MhSculptScene) sculpt_scene =
      mh_sculpt_scene_new(default_terrain, nullptr, nullptr, true);
  int partial_update_count = 0;
  for (int i = 0; i < 30; i++) {
    MhSculptBrush brush = create_brush((MhBrushKind)g_rand_int_range(generator, 0, MH_BRUSH_STAMP));
    brush.radius = (float)g_rand_double_range(generator, 50, 4000);
    MhStrokeSample ends[2];
    for (int end = 0; end < 2; end++)
      ends[end] = (MhStrokeSample){g_rand_double_range(generator, -2000, 32000),
                                   g_rand_double_range(generator, -2000, 32000), 1, end * 0.2};
    g_ptr_array_add(layers, apply_stroke(default_terrain, i ? layers->pdata[i - 1] : nullptr, brush,
                                         ends[0], ends[1], 3));
    const MhSculptLayer *displayed =
        i % 5 ? layers->pdata[g_rand_int_range(generator, 0, i + 1)] : nullptr;
    /* Interrupts a partial update to another layer, as when input arrives faster than the scene is
     * updated. */
    mh_sculpt_scene_update(sculpt_scene, layers->pdata[i], 3);
    while (mh_sculpt_scene_update(sculpt_scene, displayed, 7) == MH_UPDATE_PARTIAL)
      partial_update_count++;
    g_autoptr(MhTerrain) exported = mh_terrain_apply_sculpt_layer(default_terrain, displayed);
    g_autoptr(MhScene) expected = mh_scene_new_for_terrain(
        exported, &exported->surface,
        (MhSceneOptions){.shadow_resolution = MH_SHADOW_RESOLUTION_EDITOR});
    for (int level = 0; level < expected->level_count; level++) {
      assert_grids_equal(sculpt_scene->scene->levels[level].heights,
                         expected->levels[level].heights);
      size_t size = mh_grid_geometry_count_samples(&expected->levels[level].slopes->geometry) *
                    sizeof(int32_t);
      g_assert_cmpmem(mh_scene_level_get_slopes(&sculpt_scene->scene->levels[level]), size,
                      mh_scene_level_get_slopes(&expected->levels[level]), size);
    }
  }
  g_assert_cmpint(partial_update_count, >, 30);
}

static void
test_cache_reuses_only_equal_requests(void) {
  g_autoptr(MhSculptLayer) raised = apply_default_stroke(nullptr, create_brush(MH_BRUSH_RAISE));
  g_autoptr(MhSculptLayer) lowered = apply_default_stroke(nullptr, create_brush(MH_BRUSH_LOWER));
  MhGridGeometry coarse = mh_grid_geometry_from_extent(30000, 30000, 65);
  MhGridGeometry fine = mh_grid_geometry_from_extent(30000, 30000, 129);
  g_autoptr(MhSculptCache) cache = mh_sculpt_cache_new();
  g_assert_null(mh_sculpt_cache_resample_layer(cache, nullptr, &coarse));
  g_autoptr(MhSculptLayer) first = mh_sculpt_cache_resample_layer(cache, raised, &coarse);
  g_autoptr(MhSculptLayer) repeated = mh_sculpt_cache_resample_layer(cache, raised, &coarse);
  g_autoptr(MhSculptLayer) finer = mh_sculpt_cache_resample_layer(cache, raised, &fine);
  g_autoptr(MhSculptLayer) other = mh_sculpt_cache_resample_layer(cache, lowered, &fine);
  g_assert_true(repeated == first);
  g_assert_cmpint(finer->column_count, ==, 129);
  g_assert_true(other != finer);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  default_terrain = test_generate_terrain("{'size': 513, 'seed': 2}");
  g_test_add_func("/brush-stroke/raise-and-lower", test_raise_and_lower);
  g_test_add_func("/brush-stroke/strength-pressure-falloff-and-time",
                  test_strength_pressure_falloff_and_time);
  g_test_add_func("/brush-stroke/smooth-and-roughen", test_smooth_and_roughen);
  g_test_add_func("/brush-stroke/smoothed-path-follows-new-terrain",
                  test_smoothed_path_follows_new_terrain);
  g_test_add_func("/brush-stroke/flatten-holds-at-any-resolution-and-seed",
                  test_flatten_holds_at_any_resolution_and_seed);
  g_test_add_func("/brush-stroke/terrace", test_terrace);
  g_test_add_func("/brush-stroke/erode-incises-gullies-above-sea-level",
                  test_erode_incises_gullies_above_sea_level);
  g_test_add_func("/brush-stroke/ramp", test_ramp);
  g_test_add_func("/brush-stroke/stamp-rotates-toward-the-pointer",
                  test_stamp_rotates_toward_the_pointer);
  g_test_add_func("/brush-stroke/erase", test_erase);
  g_test_add_func("/brush-stroke/result-is-independent-of-event-rate",
                  test_result_is_independent_of_event_rate);
  g_test_add_func("/brush-stroke/fast-stroke-leaves-no-gaps", test_fast_stroke_leaves_no_gaps);
  g_test_add_func("/brush-stroke/rivers-follow-the-sculpted-terrain",
                  test_rivers_follow_the_sculpted_terrain);
  g_test_add_func("/brush-stroke/breached-lake-drains", test_breached_lake_drains);
  g_test_add_func("/brush-stroke/incremental-scene-equals-new-scene",
                  test_incremental_scene_equals_new_scene);
  g_test_add_func("/brush-stroke/cache-reuses-only-equal-requests",
                  test_cache_reuses_only_equal_requests);
  int status = test_run_all();
  mh_terrain_unref(default_terrain);
  return status;
}

/* The perspective camera, lighting, materials and trees. */
#include "base/parallel.h"
#include "raster/pixel.h"
#include "render/camera/navigation.h"
#include "render/renderer.h"
#include "render/scene/shadows.h"
#include "render/shading/materials.h"
#include "render/vegetation/tree-scatter.h"
#include "support/support.h"

static const char SPEC_FORMAT[] =
    "{'extent': [8000, 6000], 'size': 257, 'marks': ["
    "{'kind': 'sea', 'points': [[0, 0], [0, 6000]], 'radius': 1200},"
    "{'kind': 'lake', 'points': [[5000, 4600]], 'radius': 450, 'height': 120},"
    "{'kind': 'peak', 'points': [[6000, 1500]], 'radius': 1500, 'height': 1400}%s]}";

static MhScene *
create_scene(const char *marks, MhAppearance appearance) {
  g_autoptr(MhTerrain) terrain = test_generate_terrain(SPEC_FORMAT, marks);
  return mh_scene_new_for_terrain(terrain, &terrain->surface,
                                  (MhSceneOptions){&appearance, NAN, MH_SHADOW_RESOLUTION_EDITOR});
}

/* Returns the depth of the first hit over the map, found in steps of 1 m, or 0. */
static float
cast_by_brute_force(const MhScene *scene, const MhProjection *projection, MhDirection direction) {
  for (int depth = 1; depth < 25000; depth++) {
    float x = projection->x + (float)depth * direction.east;
    float y = projection->y + (float)depth * direction.south;
    float z = projection->z + (float)depth * direction.up / projection->exaggeration;
    bool is_over_map = x >= 0 && y >= 0 && x <= scene->extent_x && y <= scene->extent_y;
    if (!is_over_map && z < 0)
      return 0;
    if (is_over_map && z < mh_surface_sample_top_height(&scene->surface, x, y))
      return (float)depth;
  }
  return 0;
}

static void
test_ray_caster_agrees_with_brute_force(void) {
  constexpr int WIDTH = 96;
  constexpr int HEIGHT = 500;
  constexpr int COUNT = WIDTH * HEIGHT;
  g_autoptr(MhScene) scene = create_scene("", mh_appearance_get_minimal());
  g_autoptr(MhMaxMipmap) max_mipmap = mh_max_mipmap_new(scene);
  g_auto(MhHitBuffer) hits = mh_hit_buffer_create(COUNT, false);
  int ray_count = 0;
  int hit_count = 0;
  int mismatch_count = 0;
  for (guint32 seed = 0; seed < (g_test_thorough() ? 200 : 14); seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    MhViewpoint viewpoint = {.exaggeration = 1.5, .field_of_view = 60};
    viewpoint.camera_x = g_rand_double_range(random, -1000, 9000);
    viewpoint.camera_y = g_rand_double_range(random, -1000, 7000);
    viewpoint.camera_height = g_rand_double_range(random, 0, 2000);
    viewpoint.camera_pitch = seed % 4 ? g_rand_double_range(random, 0, 40) : 80;
    viewpoint.camera_azimuth =
        seed % 5 ? atan2(4000 - viewpoint.camera_x, viewpoint.camera_y - 3000) * 180 / G_PI
                 : 90.0 * seed;
    MhProjection projection = mh_compute_perspective_projection(scene, &viewpoint, 700, HEIGHT);
    int first_column = g_rand_int_range(random, 0, 700 - WIDTH);
    mh_perspective_cast_rays(scene, max_mipmap, &projection,
                             (MhGridWindow){first_column, 0, first_column + WIDTH, HEIGHT}, &hits);
    for (int i = 0; i < COUNT; i += 131, ray_count++) {
      float expected_depth = cast_by_brute_force(
          scene, &projection,
          mh_projection_get_ray(&projection, first_column + i % WIDTH, i / WIDTH));
      float actual_depth =
          hits.kinds[i] == MH_HIT_NONE || hits.kinds[i] == MH_HIT_OCEAN
              ? 0
              : mh_project_point(&projection, hits.x[i], hits.y[i], hits.z[i]).depth;
      hit_count += expected_depth > 0;
      mismatch_count += fabsf(actual_depth - expected_depth) > 1.5F;
    }
  }
  /* A ray may graze a crest between two steps of the brute-force search. */
  g_test_message("%d of %d rays differ; %d hit the surface", mismatch_count, ray_count, hit_count);
  g_assert_cmpint(hit_count, >, ray_count / 2);
  g_assert_cmpint(mismatch_count, <=, ray_count / 500);
}

static float
get_cylinder_height(float x, float y) {
  return mh_hypot(x - 500, y - 500) < 60 ? 100 : 0;
}

static void
test_shadows_match_geometry(void) {
  g_auto(MhSurface) surface =
      test_create_surface(mh_grid_geometry_from_extent(1000, 1000, 501), get_cylinder_height);
  for (int azimuth = 0; azimuth < 360; azimuth += 15) {
    double elevation = 20 + azimuth / 12.0;
    float exaggeration = azimuth % 2 ? 1 : 0.7F;
    g_autoptr(MhGrid) visibility =
        mh_compute_sun_visibility(surface.heights, MH_NO_SEA_LEVEL, exaggeration,
                                  mh_direction_from_angles(azimuth, elevation));
    MhDirection shadow_direction = mh_direction_from_angles(azimuth + 180, 0);
    float shadow_end = 60 + 100 * exaggeration / (float)tan(elevation * G_PI / 180);
#define VISIBILITY(axial, lateral)                                                                 \
  mh_grid_sample_at_world(                                                                         \
      visibility, 500 + (axial) * shadow_direction.east - (lateral) * shadow_direction.south,      \
      500 + (axial) * shadow_direction.south + (lateral) * shadow_direction.east)
    g_assert_cmpfloat(VISIBILITY(70, 0), <, 0.01);
    g_assert_cmpfloat(VISIBILITY(0.85F * shadow_end, 0), <, 0.1);
    g_assert_cmpfloat_with_epsilon(VISIBILITY(shadow_end, 0), 0.5, 0.4);
    g_assert_cmpfloat(VISIBILITY(1.15F * shadow_end, 0), >, 0.99);
    g_assert_cmpfloat(VISIBILITY(0.6F * shadow_end, 85), >, 0.99);
    g_assert_cmpfloat(VISIBILITY(-70, 0), ==, 1);
    g_assert_cmpfloat(VISIBILITY(0, 0), ==, 1);
  }
}

static float
get_crater_height(float x, float y) {
  return mh_min(mh_hypot(x - 512, y - 512), 300);
}

static void
test_sky_view_matches_horizon(void) {
  g_auto(MhSurface) surface =
      test_create_surface(mh_grid_geometry_from_extent(1024, 1024, 257), get_crater_height);
  g_autoptr(MhScene) scene = mh_scene_new(&surface, 300);
  g_autoptr(MhGrid) sky_view = mh_scene_compute_sky_view(scene, 0);
  g_assert_cmpfloat_with_epsilon(mh_grid_sample_at_world(sky_view, 512, 512),
                                 1 - sinf(atanf(scene->exaggeration)), 0.03);
  g_assert_cmpfloat(mh_grid_sample_at_world(sky_view, 60, 60), >, 0.99);
}

/* From west to east: sea, beach, meadow, gentle slope, cliff and plateau. */
static float
get_transect_height(float x, float) {
  return x < 2000   ? (x - 1000) / 100
         : x < 3000 ? 10 + 0.2F * (x - 2000)
         : x < 3400 ? 210 + 3 * (x - 3000)
                    : 1410;
}

static void
test_materials_match_terrain(void) {
  g_auto(MhSurface) surface =
      test_create_surface(mh_grid_geometry_from_extent(5000, 5000, 257), get_transect_height);
  surface.sea_level = 0;
  g_autoptr(MhScene) scene = mh_scene_new(&surface, 500);
  MhAppearance appearance = mh_appearance_get_default();
  appearance.forest_density = 0;
  enum { BED, BEACH, MEADOW, CLIFF_BASE, CLIFF, PLATEAU, COUNT };
  for (int snow_line = 1000; snow_line <= 2000; snow_line += 1000) {
    appearance.snow_line = snow_line;
    mh_scene_set_appearance(scene, &appearance, NAN, nullptr);
    MhShadingContext context = mh_create_shading_context(scene, 20);
    MhSurfaceSamples samples = {.count = COUNT,
                                .hits = {.kinds = (MhHitKind[COUNT]){},
                                         .x = (float[]){500, 1100, 1900, 2975, 3200, 4500},
                                         .y = (float[]){2500, 2500, 2500, 2500, 2500, 2500}}};
    MhMaterialWeights weights;
    mh_sample_surface(&context, &samples);
    mh_compute_material_weights(&context, &samples, &weights);
    for (int i = 0; i < COUNT; i++) {
      g_assert_cmpint(weights.sand[i] > 0.5F, ==, i <= BEACH);
      g_assert_cmpint(weights.rock[i] > 0.5F, ==, i == CLIFF);
      g_assert_cmpint(weights.snow[i] > 0.5F, ==, i == PLATEAU && snow_line == 1000);
    }
    g_assert_cmpfloat(weights.scree[CLIFF_BASE], >, 0.5);
    g_assert_cmpfloat(weights.scree[MEADOW], ==, 0);
  }
}

static void
test_styles_and_climates_differ(void) {
  g_autoptr(GHashTable) checksums = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  g_autoptr(MhScene) scene = create_scene("", mh_appearance_get_default());
  for (int i = 0; i < MH_STYLE_COUNT + MH_CLIMATE_COUNT - 1; i++) {
    MhAppearance appearance = mh_appearance_get_default();
    appearance.style = i < MH_STYLE_COUNT ? (MhMapStyle)i : MH_STYLE_NATURAL;
    appearance.climate = (MhClimateKind)MAX(i - MH_STYLE_COUNT + 1, 0);
    mh_scene_set_appearance(scene, &appearance, NAN, nullptr);
    g_autoptr(MhScene) new_scene = create_scene("", appearance);
    g_autoptr(MhImage) image = mh_render_map(scene, MH_BASIC_RENDER_OPTIONS(mh_shade_lit));
    g_autoptr(MhImage) expected = mh_render_map(new_scene, MH_BASIC_RENDER_OPTIONS(mh_shade_lit));
    size_t size = (size_t)image->width * (size_t)image->height * sizeof *image->pixels;
    g_assert_cmpmem(image->pixels, size, expected->pixels, size);
    g_assert_true(g_hash_table_add(
        checksums,
        g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)image->pixels, size)));
    for (size_t n = 0; appearance.style == MH_STYLE_HILLSHADE && n < size / 4; n++)
      g_assert_cmphex(image->pixels[n], ==, MH_OPAQUE_ALPHA | (image->pixels[n] & 0xFF) * 0x010101);
  }
}

static GArray *
list_trees(const MhScene *scene) {
  GArray *all_trees = g_array_new(false, false, sizeof(MhTree));
  MhTreeScatter scatter = mh_create_tree_scatter(scene);
  MhTree trees[MH_MAX_SPAN_LENGTH];
  for (int cell_index = 0; cell_index < scatter.cell_columns * scatter.cell_rows; cell_index++)
    g_array_append_vals(all_trees, trees,
                        (guint)mh_tree_scatter_generate_cell(&scatter, cell_index, trees));
  return all_trees;
}

static int
count_trees_within(const GArray *trees, float x, float y, float radius) {
  int count = 0;
  for (guint i = 0; i < trees->len; i++)
    count += mh_hypot(g_array_index(trees, MhTree, i).x - x,
                      g_array_index(trees, MhTree, i).y - y) < radius;
  return count;
}

static void
test_tree_placement(void) {
  MhAppearance appearance = mh_appearance_get_default();
  appearance.tree_line = 500;
  appearance.forest_density = 0.8;
  g_autoptr(MhScene) unmarked_scene = create_scene("", appearance);
  g_autoptr(GArray) trees = list_trees(unmarked_scene);
  unsigned kind_mask = 0;
  for (guint i = 0; i < trees->len; i++) {
    MhTree tree = g_array_index(trees, MhTree, i);
    g_assert_cmpfloat_with_epsilon(
        tree.z, mh_grid_sample_at_world(unmarked_scene->surface.heights, tree.x, tree.y), 1e-3);
    g_assert_cmpfloat(tree.z, >,
                      mh_surface_sample_water_at_world(&unmarked_scene->surface, tree.x, tree.y));
    g_assert_cmpfloat(tree.z, <, 570);
    kind_mask |= 1U << tree.kind;
  }
  g_assert_cmpint(__builtin_popcount(kind_mask), >=, 3);
  g_assert_cmpint(count_trees_within(trees, 3000, 4500, 400), >, 500);
  g_assert_cmpint(count_trees_within(trees, 6000, 1500, 200), ==, 0);

  g_autoptr(MhScene) marked_scene = create_scene(
      ", {'kind': 'forest', 'points': [[6000, 1500]], 'radius': 300}, {'kind': 'forest', 'points': [[3000, 4500]], 'radius': 600, 'amount': 0}",
      appearance);
  g_autoptr(GArray) marked_trees = list_trees(marked_scene);
  assert_grids_equal(marked_scene->surface.heights, unmarked_scene->surface.heights);
  g_assert_cmpint(count_trees_within(marked_trees, 3000, 4500, 400), ==, 0);
  g_assert_cmpint(count_trees_within(marked_trees, 6000, 1500, 200), >, 1000);
  g_assert_cmpint(count_trees_within(marked_trees, 7000, 5000, 900), ==,
                  count_trees_within(trees, 7000, 5000, 900));

  g_autofree char *json = g_strdup_printf(SPEC_FORMAT, "");
  test_write_file("spec.json", json);
  test_check_command("molehill-cli export spec.json t.csv --tree-line 500 --forests 0.8");
  g_autofree char *feature_count =
      test_capture_output("ogrinfo -so -al t.csv | grep 'Feature Count' | cut -d: -f2");
  g_assert_cmpint(g_ascii_strtoll(feature_count, nullptr, 10), ==, trees->len);
}

static float
sample_brightness(const MhImage *image, const MhProjection *projection, float x, float y, float z) {
  MhProjectedPoint projected = mh_project_point(projection, x, y, z);
  return mh_unpack_channel(image->pixels[(int)projected.y * image->width + (int)projected.x], 8);
}

static void
test_trees_are_drawn_with_shadows(void) {
  g_autoptr(MhTerrain) terrain = test_generate_terrain(
      "{'extent': [1000, 1000], 'size': 257, 'relief': 0, 'sea_level': null, 'marks': [{'kind': 'forest', 'points': [[500, 500]], 'radius': 30}]}");
  MhAppearance appearance = mh_appearance_get_default();
  appearance.forest_density = 0;
  appearance.tree_height = 80;
  appearance.sun_azimuth = 270;
  g_autoptr(MhScene) scene = mh_scene_new_for_terrain(
      terrain, &terrain->surface, (MhSceneOptions){&appearance, 1, MH_SHADOW_RESOLUTION_EDITOR});
  g_autoptr(GArray) trees = list_trees(scene);
  g_assert_cmpuint(trees->len, >, 0);
  MhTree tree = g_array_index(trees, MhTree, 0);
  MhViewpoint viewpoint = {.exaggeration = 1,
                           .camera_x = 500,
                           .camera_y = 950,
                           .camera_height = 250,
                           .camera_pitch = 25,
                           .field_of_view = 60};
  for (MhViewKind kind = 0; kind <= MH_VIEW_PERSPECTIVE; kind++) {
    MhCamera camera = mh_create_camera(scene, kind, &viewpoint, 600, 500);
    MhProjection projection = mh_camera_get_projection(&camera, scene);
    g_autoptr(MhImage) without_trees =
        mh_render_scene(scene, &camera, MH_BASIC_RENDER_OPTIONS(mh_shade_lit));
    g_autoptr(MhImage) with_trees = mh_render_scene(
        scene, &camera, &(MhRenderOptions){.shade_func = mh_shade_lit, .has_trees = true});
#define BRIGHTNESS_CHANGE(east, up)                                                                \
  (sample_brightness(with_trees, &projection, tree.x + (east), tree.y, tree.z + (up)) -            \
   sample_brightness(without_trees, &projection, tree.x + (east), tree.y, tree.z + (up)))
    g_assert_cmpfloat(BRIGHTNESS_CHANGE(0.9F * tree.height, 0), <, -30);
    g_assert_cmpfloat(BRIGHTNESS_CHANGE(0, 0.7F * tree.height), !=, 0);
    g_assert_cmpfloat(BRIGHTNESS_CHANGE(-150, 0), ==, 0);
    g_assert_cmpfloat(BRIGHTNESS_CHANGE(350, 0), ==, 0);
  }
}

static void
test_image_is_independent_of_thread_count(void) {
  g_autoptr(MhScene) scene = create_scene("", mh_appearance_get_default());
  MhViewpoint viewpoint = mh_viewpoint_get_default();
  MhCamera camera = mh_create_camera(scene, MH_VIEW_PERSPECTIVE, &viewpoint, 480, 270);
  mh_parallel_set_thread_count(1);
  g_autoptr(MhImage) serial = mh_render_scene(scene, &camera, MH_FINAL_RENDER_OPTIONS);
  mh_parallel_set_thread_count(5);
  g_autoptr(MhImage) parallel = mh_render_scene(scene, &camera, MH_FINAL_RENDER_OPTIONS);
  g_assert_cmpmem(serial->pixels, sizeof(uint32_t[480 * 270]), parallel->pixels,
                  sizeof(uint32_t[480 * 270]));
}

static void
test_camera_stays_above_surface(void) {
  g_autoptr(MhScene) scene = create_scene("", mh_appearance_get_minimal());
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  MhViewpoint viewpoint = mh_viewpoint_get_default();
  for (int i = 0; i < 500; i++) {
    double focus_distance = mh_compute_focus_distance(&viewpoint, scene);
    viewpoint =
        i % 2 ? mh_orbit_viewpoint(&viewpoint, scene, focus_distance,
                                   g_rand_double_range(random, -90, 90),
                                   g_rand_double_range(random, -50, 50))
              : mh_move_viewpoint(
                    &viewpoint, scene,
                    (MhCameraMove){.up = -300,
                                   .forward = g_rand_double_range(random, -1, 2) * focus_distance});
    g_assert_cmpfloat(viewpoint.camera_height, >,
                      mh_surface_sample_top_height(&scene->surface, (float)viewpoint.camera_x,
                                                   (float)viewpoint.camera_y));
    g_assert_true(isnan(viewpoint.exaggeration) && viewpoint.camera_azimuth >= 0 &&
                  viewpoint.camera_azimuth <= 360);
  }
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/perspective/agrees-with-brute-force", test_ray_caster_agrees_with_brute_force);
  g_test_add_func("/perspective/is-independent-of-thread-count",
                  test_image_is_independent_of_thread_count);
  g_test_add_func("/perspective/camera-stays-above-surface", test_camera_stays_above_surface);
  g_test_add_func("/lighting/shadows-match-geometry", test_shadows_match_geometry);
  g_test_add_func("/lighting/sky-view-matches-horizon", test_sky_view_matches_horizon);
  g_test_add_func("/materials/match-terrain", test_materials_match_terrain);
  g_test_add_func("/materials/styles-and-climates-differ", test_styles_and_climates_differ);
  g_test_add_func("/trees/placement", test_tree_placement);
  g_test_add_func("/trees/are-drawn-with-shadows", test_trees_are_drawn_with_shadows);
  return test_run_all();
}

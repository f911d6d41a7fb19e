/* Zonal and regional climates, and what they drive: biomes, rivers, snow, talus, sand and beds. */
#include "base/parallel.h"
#include "raster/pixel.h"
#include "raster/polyline.h"
#include "render/renderer.h"
#include "render/shading/materials.h"
#include "render/vegetation/tree-scatter.h"
#include "support/support.h"
#include "terrain/generate/generator.h"
#include "terrain/layers/climate-layers.h"
#include "terrain/layers/flow-layers.h"
#include "terrain/layers/surface-layers.h"

typedef float (*HeightFunc)(float x, float y);

/* A square map of `extent` m with the given heights. `members` continues its JSON. */
static MhTerrain *
create_terrain(float extent, HeightFunc get_height, const char *members) {
  g_autoptr(MhTerrainSpec) spec = test_parse_spec(
      "{'extent': [%.0f, %.0f], 'size': 257, 'sea_level': 0, 'landform_scale': 1%s}", extent,
      extent, members);
  g_auto(MhSurface) surface =
      test_create_surface(mh_grid_geometry_from_extent(extent, extent, 257), get_height);
  g_autoptr(MhBuildContext) context = mh_build_context_new(spec);
  g_autoptr(MhFlowGraph) graph = mh_route_rivers(context, &surface);
  surface.river_coverage = mh_rasterise_rivers(context, &surface.heights->geometry, graph);
  return mh_terrain_new(spec, MH_GENERATOR_VERSION, &surface, MH_BASE_LEVEL, surface.heights);
}

static MhAppearance
get_appearance(MhClimateKind climate) {
  MhAppearance appearance = mh_appearance_get_default();
  appearance.climate = climate;
  appearance.show_shadows = false;
  return appearance;
}

static MhAppearance
get_zonal_appearance(double north, double south) {
  MhAppearance appearance = get_appearance(MH_CLIMATE_ZONAL);
  appearance.latitude_north = north;
  appearance.latitude_south = south;
  return appearance;
}

static MhScene *
create_scene(const MhTerrain *terrain, MhAppearance appearance) {
  return mh_scene_new_for_terrain(terrain, &terrain->surface,
                                  (MhSceneOptions){&appearance, NAN, MH_SHADOW_RESOLUTION_EDITOR});
}

static MhGrid *
compute_layer(const MhTerrain *terrain, MhAppearance appearance,
              MhGrid *(*compute)(MhLayerCache *)) {
  g_autoptr(MhLayerCache) cache =
      mh_layer_cache_new(terrain, mh_appearance_get_climate_params(&appearance));
  return compute(cache);
}

static MhBiome
find_main_biome(const MhScene *scene, float x, float y) {
  MhBiomeWeights weights;
  mh_compute_biome_weights(scene->climate, (MhPositionBatch){1, &x, &y},
                           &(float){mh_grid_sample_at_world(scene->surface.heights, x, y)},
                           &(float){0}, &weights);
  int best = 0;
  float sum = 0;
  for (int n = 0; n < weights.biome_count; n++) {
    sum += weights.weights[n][0];
    best = weights.weights[n][0] > weights.weights[best][0] ? n : best;
  }
  g_assert_cmpfloat_with_epsilon(sum, 1, 1e-3);
  return weights.biomes[best];
}

typedef struct {
  float forest, scree, sand, snow;
  uint32_t colour; /* Unlit. */
} ShadedPoint;

static ShadedPoint
shade_point(const MhScene *scene, float x, float y) {
  MhShadingContext context =
      mh_create_shading_context(scene, (float)scene->surface.heights->geometry.cell_size / 4);
  MhSurfaceSamples samples = {.count = 1,
                              .hits = {.kinds = &(MhHitKind){MH_HIT_SURFACE}, .x = &x, .y = &y}};
  MhMaterialWeights weights = {};
  mh_sample_surface(&context, &samples);
  if (scene->land_cover.image)
    mh_compute_material_weights(&context, &samples, &weights);
  ShadedPoint point = {weights.forest[0], weights.scree[0], weights.sand[0], weights.snow[0]};
  mh_shade_unlit(&context, &samples, &point.colour);
  return point;
}

static float
get_redness(uint32_t colour) {
  return mh_unpack_channel(colour, 16) / mh_unpack_channel(colour, 8);
}

/* The rectangle is in fractions of the extent. */
static float
compute_mean(const MhGrid *grid, double west, double north, double east, double south) {
  double extent = mh_grid_geometry_get_extent_x(&grid->geometry);
  g_autoptr(MhGrid) part =
      mh_grid_crop(grid, mh_grid_geometry_get_window(&grid->geometry, west * extent, north * extent,
                                                     east * extent, south * extent));
  double sum = 0;
  for (size_t i = 0; i < mh_grid_count_samples(part); i++)
    sum += part->samples[i];
  return (float)(sum / (double)mh_grid_count_samples(part));
}

static constexpr float CONTINENT_EXTENT = 1e6F;

static float
get_plain_height(float, float) {
  return 100;
}

static void
test_biomes_follow_latitude(void) {
  static const struct {
    float latitude;
    MhBiome biome;
  } ZONES[] = {{74, MH_BIOME_TUNDRA}, {59, MH_BIOME_TAIGA},   {45, MH_BIOME_TEMPERATE_FOREST},
               {27, MH_BIOME_DESERT}, {17, MH_BIOME_SAVANNA}, {2, MH_BIOME_JUNGLE}};
  g_autoptr(MhTerrain) terrain = create_terrain(CONTINENT_EXTENT, get_plain_height, "");
  for (size_t i = 0; i < G_N_ELEMENTS(ZONES); i++)
    for (int sign = -1; sign <= 1; sign += 2) {
      double latitude = (double)sign * ZONES[i].latitude;
      g_autoptr(MhScene) scene =
          create_scene(terrain, get_zonal_appearance(latitude + 1, latitude - 1));
      g_assert_cmpint(find_main_biome(scene, 5e5F, 5e5F), ==, ZONES[i].biome);
    }
}

static void
test_default_continent_has_every_biome_without_stripes(void) {
  for (int seed = 1; seed <= 3; seed++) {
    g_autofree char *members = g_strdup_printf(", 'seed': %d", seed);
    g_autoptr(MhTerrain) terrain = create_terrain(CONTINENT_EXTENT, get_plain_height, members);
    g_autoptr(MhScene) scene = create_scene(terrain, get_appearance(MH_CLIMATE_ZONAL));
    unsigned map_mask = 0;
    int mixed_row_count = 0;
    for (int row = 0; row < 40; row++) {
      unsigned row_mask = 0;
      for (int column = 0; column < 20; column++)
        row_mask |= 1U << find_main_biome(scene, 5e4F * (float)column, 2.5e4F * (float)row);
      mixed_row_count += __builtin_popcount(row_mask) > 1;
      map_mask |= row_mask;
    }
    g_assert_cmphex(map_mask, ==, (1U << MH_BIOME_COUNT) - (1U << MH_BIOME_TEMPERATE_FOREST));
    g_assert_cmpint(mixed_row_count, >, 20);
  }
}

static float
get_cone_height(float x, float y) {
  return 100 + 5000 * mh_linearstep(2.5e5F, 0, mh_hypot(x - 5e5F, y - 5e5F));
}

static void
test_rain_shadow_is_downwind(void) {
  g_autoptr(MhTerrain) terrain = create_terrain(CONTINENT_EXTENT, get_cone_height, "");
  MhAppearance appearance = get_zonal_appearance(43, 43);
  for (int azimuth = 0; azimuth < 360; azimuth += 40) {
    appearance.wind_azimuth = azimuth;
    g_autoptr(MhScene) scene = create_scene(terrain, appearance);
    MhDirection upwind = mh_direction_from_angles(azimuth, 0);
    float x = 2.4e5F * upwind.east;
    float y = 2.4e5F * upwind.south;
    g_assert_cmpint(find_main_biome(scene, 5e5F + x, 5e5F + y), ==, MH_BIOME_TEMPERATE_FOREST);
    MhBiome lee = find_main_biome(scene, 5e5F - x, 5e5F - y);
    g_assert_true(lee == MH_BIOME_STEPPE || lee == MH_BIOME_DESERT);
    g_assert_cmpint(find_main_biome(scene, 5e5F, 5e5F), ==, MH_BIOME_TUNDRA);
  }
}

static void
test_latitudes_resolve(void) {
  g_autoptr(MhTerrain) terrain = create_terrain(11120, get_plain_height, "");
  g_autoptr(MhScene) scene = create_scene(terrain, get_appearance(MH_CLIMATE_ZONAL));
  MhAppearance resolved = mh_scene_resolve_appearance(scene, &scene->appearance);
  g_assert_cmpfloat_with_epsilon(resolved.latitude_north, 45.05, 1e-9);
  g_assert_cmpfloat_with_epsilon(resolved.latitude_south, 44.95, 1e-9);
  MhAppearance half_given = get_zonal_appearance(NAN, -20);
  g_assert_cmpfloat_with_epsilon(mh_scene_resolve_appearance(scene, &half_given).latitude_north,
                                 -19.9, 1e-9);

  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_copy(terrain->spec);
  spec->base_dem = mh_base_dem_new(mh_grid_ref(terrain->surface.heights));
  spec->base_dem->latitudes[0] = 68.5;
  spec->base_dem->latitudes[1] = 68.25;
  MhClimateSite site = scene->site;
  site.spec = spec;
  MhClimateParams params =
      mh_climate_params_resolve(mh_appearance_get_climate_params(&scene->appearance), &site);
  g_assert_cmpfloat(params.latitude_north, ==, 68.5);
  g_assert_cmpfloat(params.latitude_south, ==, 68.25);
  g_assert_cmpfloat(params.snow_line, <, resolved.snow_line - 1500);
}

/* Parallel streams join one river, which flows south down the middle. */
static float
get_valley_height(float x, float y) {
  float tributary_distance = fabsf(fmodf(y, 6.25e4F) - 3.125e4F);
  return 20 + 2e-4F * (CONTINENT_EXTENT - y) + 6e-4F * fabsf(x - 5e5F) +
         2e-3F * tributary_distance * mh_linearstep(0, 1e5F, fabsf(x - 5e5F));
}

static void
test_river_crosses_desert_without_tributaries(void) {
  g_autoptr(MhTerrain) terrain = create_terrain(CONTINENT_EXTENT, get_valley_height, "");
  const MhGrid *humid = terrain->surface.river_coverage;
  MhAppearance appearance = get_zonal_appearance(52, 24);
  g_autoptr(MhScene) scene = create_scene(terrain, appearance);
  g_autoptr(MhScene) preview = mh_scene_new_for_terrain(
      terrain, &terrain->surface, (MhSceneOptions){&appearance, NAN, MH_SHADOW_RESOLUTION_PREVIEW});
  g_assert_cmpint(find_main_biome(scene, 3e5F, 9e5F), ==, MH_BIOME_DESERT);
  for (int i = 0; i < 2; i++) {
    const MhGrid *rivers = (i ? preview : scene)->levels[0].river_coverage;
    g_assert_cmpfloat(compute_mean(rivers, 0.1, 0.05, 0.4, 0.25), >,
                      0.8F * compute_mean(humid, 0.1, 0.05, 0.4, 0.25));
    g_assert_cmpfloat(compute_mean(rivers, 0.1, 0.8, 0.4, 0.95), <,
                      0.1F * compute_mean(humid, 0.1, 0.8, 0.4, 0.95));
    g_assert_cmpfloat(compute_mean(rivers, 0.49, 0.8, 0.51, 0.95), >,
                      0.5F * compute_mean(humid, 0.49, 0.8, 0.51, 0.95));
  }

  g_autoptr(MhGrid) water = compute_layer(terrain, appearance, mh_compute_water_layer);
  assert_grids_equal(water, scene->levels[0].river_coverage);
  g_autoptr(GArray) lines =
      mh_terrain_extract_rivers(terrain, &scene->climate->channels[MH_FIELD_RUNOFF]);
  g_autoptr(GArray) humid_lines =
      mh_terrain_extract_rivers(terrain, &(MhScalarField){.constant = 1});
  g_assert_cmpuint(lines->len, >, 0);
  g_assert_cmpuint(lines->len, <, humid_lines->len);

  appearance.climate = MH_CLIMATE_TEMPERATE;
  mh_scene_set_appearance(scene, &appearance, NAN, nullptr);
  assert_grids_equal(scene->levels[0].river_coverage, humid);
}

static void
test_trees_and_atlas_follow_biomes(void) {
  g_autoptr(MhTerrain) terrain =
      create_terrain(CONTINENT_EXTENT, get_plain_height, ", 'rivers': 0");
  MhAppearance appearance = get_appearance(MH_CLIMATE_ZONAL);
  appearance.tree_height = 15000;
  g_autoptr(MhScene) scene = create_scene(terrain, appearance);
  int counts[MH_BIOME_COUNT][MH_TREE_KIND_COUNT] = {};
  int totals[MH_BIOME_COUNT] = {};
  MhTreeScatter scatter = mh_create_tree_scatter(scene);
  MhTree trees[MH_MAX_SPAN_LENGTH];
  for (int cell = 0; cell < scatter.cell_columns * scatter.cell_rows; cell++)
    for (int i = mh_tree_scatter_generate_cell(&scatter, cell, trees); i-- > 0;) {
      MhBiome biome = find_main_biome(scene, trees[i].x, trees[i].y);
      counts[biome][trees[i].kind]++;
      totals[biome]++;
    }
  g_assert_cmpint(counts[MH_BIOME_TAIGA][MH_TREE_CONIFER], >, totals[MH_BIOME_TAIGA] / 2);
  g_assert_cmpint(counts[MH_BIOME_JUNGLE][MH_TREE_CONIFER], ==, 0);
  g_assert_cmpint(counts[MH_BIOME_JUNGLE][MH_TREE_PALM], >, 0);
  g_assert_cmpint(totals[MH_BIOME_DESERT], <, totals[MH_BIOME_JUNGLE] / 20);

  appearance = get_zonal_appearance(30, 0);
  appearance.style = MH_STYLE_ATLAS;
  mh_scene_set_appearance(scene, &appearance, NAN, nullptr);
  g_assert_cmpfloat(get_redness(shade_point(scene, 5e5F, 1e5F).colour), >, 1);
  g_assert_cmpfloat(get_redness(shade_point(scene, 5e5F, 9.5e5F).colour), <, 0.8);
}

/* From west to east: a plain, a slope of 32 degrees, a cliff and a plateau. The southern half has
 * no cliff. */
static float
get_escarpment_height(float x, float y) {
  return 10 + 0.62F * mh_clamp(x - 1000, 0, 300) + (y < 1280 ? 3 * mh_clamp(x - 1300, 0, 100) : 0);
}

static void
test_talus_lies_below_cliffs(void) {
  g_autoptr(MhTerrain) terrain = create_terrain(2560, get_escarpment_height, "");
  MhAppearance appearance = get_appearance(MH_CLIMATE_ARID);
  g_autoptr(MhGrid) talus = compute_layer(terrain, appearance, mh_compute_talus_layer);
  g_autoptr(MhScene) scene = create_scene(terrain, appearance);
  g_assert_cmpfloat(mh_grid_sample_at_world(talus, 1250, 600), >, 5);
  g_assert_cmpfloat(shade_point(scene, 1250, 600).scree, >, 0.9);
  static constexpr MhPoint BARE_POINTS[] = {{700, 600}, {1350, 600}, {1500, 600}, {1250, 2000}};
  for (size_t i = 0; i < G_N_ELEMENTS(BARE_POINTS); i++) {
    g_assert_cmpfloat(mh_grid_sample_at_world(talus, BARE_POINTS[i].x, BARE_POINTS[i].y), <, 0.1);
    g_assert_cmpfloat(shade_point(scene, BARE_POINTS[i].x, BARE_POINTS[i].y).scree, <, 0.1);
  }
}

/* A cone with 16 gullies, the first of which runs east, and a steep tower on top. */
static float
get_gullied_height(float x, float y) {
  float distance = mh_hypot(x - 2560, y - 2560);
  float gully_distance = distance * fabsf(sinf(8 * atan2f(y - 2560, x - 2560))) / 8;
  return 2000 - 0.45F * distance - 25 * mh_linearstep(50, 0, gully_distance) +
         3 * mh_max(300 - distance, 0);
}

static void
test_snow_prefers_shelter(void) {
  g_autoptr(MhTerrain) terrain = create_terrain(5120, get_gullied_height, "");
  MhAppearance appearance = get_appearance(MH_CLIMATE_TEMPERATE);
  appearance.snow_line = 1400;
  appearance.forest_density = 0;
  g_autoptr(MhGrid) snow = compute_layer(terrain, appearance, mh_compute_snow_depth_layer);
  g_assert_cmpfloat(compute_mean(snow, 0, 0, 1, 0.5), >, 1.3F * compute_mean(snow, 0, 0.5, 1, 1));
  g_assert_cmpfloat(compute_mean(snow, 0.5, 0, 1, 1), >, 1.3F * compute_mean(snow, 0, 0, 0.5, 1));
  g_assert_cmpfloat(mh_grid_sample_at_world(snow, 3960, 2560), >,
                    mh_grid_sample_at_world(snow, 3933, 2833) + 1);
  g_assert_cmpfloat(mh_grid_sample_at_world(snow, 2700, 2590), ==, 0);
  g_assert_cmpfloat(mh_grid_sample_at_world(snow, 100, 5000), ==, 0);

  g_autoptr(MhScene) scene = create_scene(terrain, appearance);
  for (int i = 0; i < 257; i++) {
    float depth = mh_grid_get_row(snow, 100)[i];
    if (depth == 0 || depth > 2)
      g_assert_cmpint(shade_point(scene, 20 * (float)i, 2000).snow > 0.5F, ==, depth > 0);
  }

  appearance.latitude_north = -44;
  appearance.wind_azimuth = 90;
  g_autoptr(MhGrid) mirrored = compute_layer(terrain, appearance, mh_compute_snow_depth_layer);
  g_assert_cmpfloat(compute_mean(mirrored, 0, 0.5, 0.5, 1), >,
                    2 * compute_mean(mirrored, 0.5, 0, 1, 0.5));
}

static void
test_dunes_are_bare_and_beds_are_red(void) {
  g_autoptr(MhTerrain) dunes = create_terrain(CONTINENT_EXTENT, get_valley_height, ", 'dunes': 1");
  g_autoptr(MhScene) dune_scene = create_scene(dunes, get_appearance(MH_CLIMATE_TROPICAL));
  g_assert_cmpfloat(shade_point(dune_scene, 3e5F, 3e5F).sand, ==, 1);
  g_assert_cmpfloat(shade_point(dune_scene, 3e5F, 3e5F).forest, ==, 0);
  g_assert_cmpfloat(mh_grid_compute_range(dune_scene->levels[0].river_coverage).max, ==, 0);

  MhRange redness[2];
  for (int i = 0; i < 2; i++) {
    g_autoptr(MhTerrain) terrain =
        create_terrain(2560, get_escarpment_height, i ? ", 'strata': 1" : ", 'strata': 0");
    g_autoptr(MhScene) scene = create_scene(terrain, get_appearance(MH_CLIMATE_ARID));
    redness[i] = (MhRange){MH_UNBOUNDED, 0};
    for (int x = 1320; x < 1380; x++) {
      float value = get_redness(shade_point(scene, (float)x, 600).colour);
      redness[i] = mh_range_union(redness[i], (MhRange){value, value});
    }
  }
  g_assert_cmpfloat(redness[0].max - redness[0].min, <, 0.05);
  g_assert_cmpfloat(redness[1].max - redness[1].min, >, 0.3);
  g_assert_cmpfloat(redness[1].max, >, 1.7);
}

static void
test_region_has_own_climate(void) {
  g_autoptr(MhTerrain) terrain = create_terrain(
      CONTINENT_EXTENT, get_valley_height,
      ", 'marks': [{'kind': 'region', 'points': [[150000, 250000]], 'radius': 250000, 'climate': 'arid'},"
      "{'kind': 'region', 'points': [[750000, 250000]], 'radius': 120000, 'dunes': 1},"
      "{'kind': 'region', 'points': [[250000, 750000]], 'radius': 180000, 'rivers': 0}]");
  g_autoptr(MhTerrain) uniform = create_terrain(CONTINENT_EXTENT, get_valley_height, "");
  g_autoptr(MhScene) scene = create_scene(terrain, get_appearance(MH_CLIMATE_TROPICAL));
  g_autoptr(MhScene) uniform_scene = create_scene(uniform, get_appearance(MH_CLIMATE_TROPICAL));
  g_assert_cmpint(find_main_biome(scene, 2.5e5F, 2.5e5F), ==, MH_CLIMATE_ARID);
  g_assert_cmpint(find_main_biome(scene, 7.5e5F, 2.5e5F), ==, MH_CLIMATE_TROPICAL);
  g_assert_cmpfloat(get_redness(shade_point(scene, 2.5e5F, 2.5e5F).colour), >, 1);
  g_assert_cmpfloat(shade_point(scene, 7.5e5F, 2.5e5F).sand, ==, 1);
  g_assert_cmphex(shade_point(scene, 8e5F, 8e5F).colour, ==,
                  shade_point(uniform_scene, 8e5F, 8e5F).colour);
  const MhGrid *rivers = scene->levels[0].river_coverage;
  g_assert_cmpfloat(compute_mean(uniform->surface.river_coverage, 0.15, 0.15, 0.3, 0.35), >, 0);
  g_assert_cmpfloat(compute_mean(rivers, 0.15, 0.15, 0.3, 0.35), ==, 0);
  g_assert_cmpfloat(compute_mean(rivers, 0.15, 0.65, 0.3, 0.85), ==, 0);
  g_assert_cmpfloat(compute_mean(rivers, 0.7, 0.65, 0.85, 0.85), >, 0);
}

static void
test_cover_is_independent_of_thread_count(void) {
  g_autoptr(MhTerrain) terrain = create_terrain(CONTINENT_EXTENT, get_cone_height, "");
  g_autoptr(GBytes) first = nullptr;
  for (int thread_count = 1; thread_count <= 4; thread_count += 3) {
    mh_parallel_set_thread_count(thread_count);
    g_autoptr(MhScene) scene = create_scene(terrain, get_appearance(MH_CLIMATE_ZONAL));
    g_autoptr(MhImage) image = mh_render_map(scene, MH_BASIC_RENDER_OPTIONS(mh_shade_lit));
    g_autoptr(GBytes) bytes = g_bytes_new(
        image->pixels, (size_t)image->width * (size_t)image->height * sizeof *image->pixels);
    first = first ? first : g_bytes_ref(bytes);
    g_assert_true(g_bytes_equal(first, bytes));
  }
}

static void
test_command_line_exports_layers(void) {
  test_write_file("map.json", "{'size': 65, 'preset': 'alpine'}");
  test_check_command(
      "molehill-cli export map.json cold.png --with talus,snow-depth --climate zonal --latitude-north 85 --latitude-south 80");
  test_check_command(
      "molehill-cli export map.json hot.png --with talus,snow-depth --climate tropical");
  g_assert_true(test_are_files_equal("cold.png", "hot.png"));
  g_assert_true(test_are_files_equal("cold_png_talus.png", "hot_png_talus.png"));
  g_autoptr(MhGrid) cold = test_read_raster("cold_png_snow-depth.png");
  g_autoptr(MhGrid) hot = test_read_raster("hot_png_snow-depth.png");
  g_assert_cmpfloat(compute_mean(cold, 0, 0, 1, 1), >, 50);
  g_assert_cmpfloat(compute_mean(hot, 0, 0, 1, 1), <, 5);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/climate/biomes-follow-latitude", test_biomes_follow_latitude);
  g_test_add_func("/climate/default-continent-has-every-biome-without-stripes",
                  test_default_continent_has_every_biome_without_stripes);
  g_test_add_func("/climate/rain-shadow-is-downwind", test_rain_shadow_is_downwind);
  g_test_add_func("/climate/latitudes-resolve", test_latitudes_resolve);
  g_test_add_func("/climate/river-crosses-desert-without-tributaries",
                  test_river_crosses_desert_without_tributaries);
  g_test_add_func("/climate/trees-and-atlas-follow-biomes", test_trees_and_atlas_follow_biomes);
  g_test_add_func("/climate/talus-lies-below-cliffs", test_talus_lies_below_cliffs);
  g_test_add_func("/climate/snow-prefers-shelter", test_snow_prefers_shelter);
  g_test_add_func("/climate/dunes-are-bare-and-beds-are-red", test_dunes_are_bare_and_beds_are_red);
  g_test_add_func("/climate/cover-is-independent-of-thread-count",
                  test_cover_is_independent_of_thread_count);
  g_test_add_func("/climate/command-line-exports-layers", test_command_line_exports_layers);
  g_test_add_func("/climate/region-has-own-climate", test_region_has_own_climate);
  return test_run_all();
}

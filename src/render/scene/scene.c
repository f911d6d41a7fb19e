#include "render/scene/scene.h"

#include "raster/resample.h"
#include "render/scene/shadows.h"
#include "render/scene/sky-view.h"

/* The pyramid ends with the first level that has at most this many samples along its longer side.
 */
static constexpr int COARSEST_RESOLUTION = 65;

void
mh_scene_update_levels(MhScene *scene, const MhSpan *dirty_spans) {
  g_autofree MhSpan *coarse_spans = nullptr;
  for (int i = 0; i < scene->level_count; i++) {
    mh_scene_level_update_slopes(&scene->levels[i], scene->slope_gain, dirty_spans);
    if (i + 1 == scene->level_count)
      break;
    g_autofree MhSpan *fine_spans = coarse_spans;
    dirty_spans = coarse_spans = mh_grid_downsample_2x_update(scene->levels[i].heights, dirty_spans,
                                                              scene->levels[i + 1].heights);
    g_clear_pointer(&fine_spans, g_free);
  }
}

/* Adds slopes to the scene's only level, and appends the coarser levels. */
static void
build_pyramid(MhScene *scene) {
  for (MhSceneLevel *level = scene->levels;; level++) {
    const MhGridGeometry *geometry = &level->heights->geometry;
    level->slopes = mh_grid_new(*geometry);
    mh_scene_level_update_slopes(level, scene->slope_gain, nullptr);
    if (MAX(geometry->column_count, geometry->row_count) <= COARSEST_RESOLUTION)
      return;
    scene->levels[scene->level_count++] = mh_scene_level_downsample(level);
  }
}

static MhScene *
create_scene(const MhTerrainSpec *spec, const MhSurface *surface, double relief, bool has_pyramid) {
  MhScene *scene = g_atomic_rc_box_new0(MhScene);
  g_rw_lock_init(&scene->lock);
  mh_surface_init_shared(&scene->surface, surface);
  scene->extent_x = (float)mh_grid_geometry_get_extent_x(&surface->heights->geometry);
  scene->extent_y = (float)mh_grid_geometry_get_extent_y(&surface->heights->geometry);
  scene->height_range = mh_grid_compute_range(surface->heights);
  scene->appearance = mh_appearance_get_minimal();
  scene->shadow_resolution = MH_SHADOW_RESOLUTION_EDITOR;

  float max_extent = mh_scene_get_max_extent(scene);
  scene->spec = spec ? mh_terrain_spec_ref(spec) : nullptr;
  scene->site = mh_create_climate_site(spec, surface, scene->height_range, relief);
  scene->colour_ramp_range = scene->site.ramp;
  /* A map with the default ratio of relief to extent needs no gain. */
  scene->slope_gain =
      relief > 0
          ? powf(mh_clamp((float)MH_DEFAULT_RELIEF_RATIO * max_extent / scene->site.hill_height, 1,
                          100),
                 0.85F)
          : 1;
  /* Most of the gain is only for lighting, and must not turn slopes into rock. */
  scene->cliff_slope_factor = powf(scene->slope_gain, 0.4F);
  scene->exaggeration = mh_scene_resolve_exaggeration(scene, NAN);

  scene->levels[scene->level_count++] = (MhSceneLevel){
      .heights = mh_grid_ref(surface->heights),
      .lake_levels = surface->lake_levels ? mh_grid_ref(surface->lake_levels) : nullptr,
      .river_coverage = surface->river_coverage ? mh_grid_ref(surface->river_coverage) : nullptr};
  if (has_pyramid)
    build_pyramid(scene);
  return scene;
}

MhScene *
mh_scene_new(const MhSurface *surface, double relief) {
  return create_scene(nullptr, surface, relief, true);
}

MhScene *
mh_scene_new_for_terrain(const MhTerrain *terrain, const MhSurface *surface,
                         MhSceneOptions options) {
  const MhTerrainSpec *spec = terrain->spec;
  MhScene *scene = create_scene(spec, surface, mh_get_scene_relief(spec),
                                options.shadow_resolution != MH_SHADOW_RESOLUTION_MAP ||
                                    mh_appearance_has_climate(options.appearance) ||
                                    mh_appearance_has_shadows(options.appearance));
  scene->shadow_resolution = options.shadow_resolution;
  /* Fractal hills, and those of earlier generators, are steeper than real ones. */
  constexpr int FIRST_CALIBRATED_VERSION = 4;
  if (!spec->base_dem)
    scene->cliff_slope_factor *=
        spec->method == MH_METHOD_ERODED && terrain->generator_version >= FIRST_CALIBRATED_VERSION
            ? 1
            : 1.4F;
  if (spec->base_dem)
    scene->dem_resolution = MAX(spec->base_dem->heights->geometry.column_count,
                                spec->base_dem->heights->geometry.row_count);
  if (options.appearance)
    mh_scene_set_appearance(scene, options.appearance, options.exaggeration, nullptr);
  return scene;
}

MhGrid *
mh_scene_compute_sky_view(const MhScene *scene, int level) {
  const MhGrid *pyramid[MH_MAX_SCENE_LEVELS];
  for (int i = level; i < scene->level_count; i++)
    pyramid[i] = scene->levels[i].heights;
  return mh_compute_sky_view(pyramid + level, scene->level_count - level,
                             mh_scene_resolve_exaggeration(scene, NAN));
}

/* The sky-view channel is independent of the sun, so it is computed only for a new image. */
static void
update_light_map(MhScene *scene) {
  int level = mh_scene_find_level(scene, scene->shadow_resolution);
  const MhGrid *heights = scene->levels[level].heights;
  if (!scene->light_map.image) {
    scene->light_map =
        (MhPackedChannels){heights->geometry, mh_image_new(heights->geometry.column_count,
                                                           heights->geometry.row_count)};
    g_autoptr(MhGrid) sky_view = mh_scene_compute_sky_view(scene, level);
    mh_image_set_channel(scene->light_map.image, sky_view, MH_SHIFT_SKY_VIEW);
  }
  g_autoptr(MhGrid) sun_visibility = mh_compute_sun_visibility(
      heights, scene->surface.sea_level, scene->exaggeration,
      mh_direction_from_angles(scene->appearance.sun_azimuth, scene->appearance.sun_elevation));
  mh_image_set_channel(scene->light_map.image, sun_visibility, MH_SHIFT_SUN_VISIBILITY);
}

static void
clear_climate(MhScene *scene) {
  g_clear_pointer(&scene->climate, mh_climate_field_free);
  g_clear_pointer(&scene->land_cover.image, mh_image_free);
  g_clear_pointer(&scene->ground_map.image, mh_image_free);
  mh_palette_clear(&scene->palette);
}

/* The surface has the rivers of a humid climate. The levels get those of the scene's. */
static void
update_rivers(MhScene *scene) {
  const MhGrid *humid_coverage = scene->surface.river_coverage;
  if (!humid_coverage || !scene->spec)
    return;
  const MhScalarField *runoff =
      scene->climate ? &scene->climate->channels[MH_FIELD_RUNOFF] : nullptr;
  MhGrid *coverage = nullptr;
  if (!runoff || mh_scalar_field_is_constant(runoff, 1)) {
    if (scene->levels[0].river_coverage == humid_coverage)
      return;
    coverage = mh_grid_ref(humid_coverage);
  } else if (scene->shadow_resolution == MH_SHADOW_RESOLUTION_PREVIEW) {
    coverage = mh_fade_dry_rivers(scene->climate, humid_coverage, scene->surface.sea_level);
  } else {
    if (!scene->river_network)
      scene->river_network = mh_river_network_new(scene->spec, &scene->surface);
    coverage = mh_river_network_rasterise(scene->river_network, runoff);
  }
  for (int i = 0; i < scene->level_count; i++) {
    mh_grid_unref(scene->levels[i].river_coverage);
    scene->levels[i].river_coverage =
        i == 0 ? coverage : mh_grid_downsample_2x(scene->levels[i - 1].river_coverage);
  }
}

/* Recomputes everything that depends on the climate. */
static void
update_climate(MhScene *scene) {
  clear_climate(scene);
  if (mh_appearance_has_climate(&scene->appearance))
    scene->climate = mh_climate_field_new(
        &scene->site,
        scene->levels[mh_scene_find_level(scene, 2 * MH_COVER_RIVERS_RESOLUTION)].heights,
        mh_appearance_get_climate_params(&scene->appearance));
  update_rivers(scene);
  if (!scene->climate)
    return;
  /* MH_SHADOW_RESOLUTION_STILL uses the editor's resolution, so that both show the same trees. */
  const MhSceneLevel *level = &scene->levels[mh_scene_find_level(
      scene, MIN(scene->shadow_resolution, MH_SHADOW_RESOLUTION_EDITOR))];
  MhLandCoverParams params = {
      .level = level,
      .climate = scene->climate,
      .coarse_river_coverage =
          scene->levels[mh_scene_find_level(scene, MH_COVER_RIVERS_RESOLUTION)].river_coverage,
      .forest_density = (float)scene->appearance.forest_density,
      .cliff_slope_factor = scene->cliff_slope_factor,
  };
  if (scene->appearance.style == MH_STYLE_ATLAS) {
    scene->ground_map = mh_compute_atlas_tints(&params);
    return;
  }
  mh_compute_land_cover(&params, &scene->land_cover, &scene->ground_map);
  scene->palette = mh_create_palette(scene->climate);
}

void
mh_scene_lock_for_writing(MhScene *scene) {
  g_atomic_int_set(&scene->has_waiting_writer, true);
  g_rw_lock_writer_lock(&scene->lock);
  g_atomic_int_set(&scene->has_waiting_writer, false);
}

void
mh_scene_set_appearance(MhScene *scene, const MhAppearance *appearance, double exaggeration,
                        const MhMipmap *reference_image) {
  float resolved_exaggeration = mh_scene_resolve_exaggeration(scene, exaggeration);
  bool is_rescaled = scene->exaggeration != resolved_exaggeration;
  if (reference_image == scene->reference_image && !is_rescaled &&
      mh_settings_equal(mh_appearance_settings, appearance, &scene->appearance))
    return;
  unsigned invalidated =
      mh_settings_get_invalidated(mh_appearance_settings, &scene->appearance, appearance);
  bool is_restyled = appearance->style != scene->appearance.style;
  mh_scene_lock_for_writing(scene);
  scene->appearance = *appearance;
  scene->exaggeration = resolved_exaggeration;
  if (!mh_appearance_has_shadows(appearance))
    g_clear_pointer(&scene->light_map.image, mh_image_free);
  else if (!scene->light_map.image || is_rescaled || invalidated & MH_INVALIDATES_SHADOWS)
    update_light_map(scene);

  if (is_restyled || invalidated & MH_INVALIDATES_LAND_COVER)
    update_climate(scene);

  MhMipmap *old_reference_image = scene->reference_image;
  scene->reference_image = reference_image ? mh_mipmap_ref(reference_image) : nullptr;
  g_clear_pointer(&old_reference_image, mh_mipmap_unref);
  g_rw_lock_writer_unlock(&scene->lock);
}

MhScene *
mh_scene_ref(const MhScene *scene) {
  return g_atomic_rc_box_acquire((MhScene *)scene);
}

static void
clear_scene(gpointer data) {
  MhScene *scene = data;
  g_rw_lock_clear(&scene->lock);
  mh_surface_clear(&scene->surface);
  clear_climate(scene);
  g_clear_pointer(&scene->river_network, mh_river_network_free);
  g_clear_pointer(&scene->spec, mh_terrain_spec_unref);
  g_clear_pointer(&scene->reference_image, mh_mipmap_unref);
  g_clear_pointer(&scene->light_map.image, mh_image_free);
  for (int i = 0; i < scene->level_count; i++)
    mh_scene_level_clear(&scene->levels[i]);
}

void
mh_scene_unref(MhScene *scene) {
  g_atomic_rc_box_release_full(scene, clear_scene);
}

const MhSceneLevel *
mh_scene_select_level(const MhScene *scene, double pixel_size) {
  int level = 0;
  while (level + 1 < scene->level_count &&
         scene->levels[level + 1].heights->geometry.cell_size <= pixel_size)
    level++;
  return &scene->levels[level];
}

int
mh_scene_find_level(const MhScene *scene, int max_resolution) {
  double pixel_size = 1.4 * mh_scene_get_max_extent(scene) / max_resolution;
  return (int)(mh_scene_select_level(scene, pixel_size) - scene->levels);
}

float
mh_scene_resolve_exaggeration(const MhScene *scene, double exaggeration) {
  return (float)mh_value_or(exaggeration, round(12.0 * scene->slope_gain) / 10);
}

MhAppearance
mh_scene_resolve_appearance(const MhScene *scene, const MhAppearance *appearance) {
  constexpr int MAX_CONTOUR_COUNT = 20;
  constexpr double DEFAULT_TREE_HEIGHT = 18; /* In m. */
  /* Limits on the map's longer side, in tree heights. */
  constexpr int MIN_EXTENT_IN_TREES = 40;
  constexpr int MAX_EXTENT_IN_TREES = 800;
  MhRange ramp = scene->colour_ramp_range;
  double max_extent = mh_scene_get_max_extent(scene);
  MhClimateParams climate =
      mh_climate_params_resolve(mh_appearance_get_climate_params(appearance), &scene->site);
  MhAppearance resolved = *appearance;
  resolved.latitude_north = climate.latitude_north;
  resolved.latitude_south = climate.latitude_south;
  resolved.snow_line = climate.snow_line;
  resolved.tree_line = climate.tree_line;
  /* On a large map, one tree represents a group of trees. */
  resolved.tree_height =
      mh_value_or(appearance->tree_height,
                  mh_round_to_2_digits(CLAMP(DEFAULT_TREE_HEIGHT, max_extent / MAX_EXTENT_IN_TREES,
                                             max_extent / MIN_EXTENT_IN_TREES)));
  resolved.contour_interval =
      mh_value_or(appearance->contour_interval,
                  mh_round_up_to_1_2_5((ramp.max - ramp.min) / MAX_CONTOUR_COUNT));
  return resolved;
}

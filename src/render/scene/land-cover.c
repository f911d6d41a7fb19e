#include "render/scene/land-cover.h"

#include "base/noise.h"
#include "base/parallel.h"
#include "raster/filter.h"
#include "raster/pixel.h"
#include "render/scene/biome-style.h"
#include "terrain/climate/snow.h"
#include "terrain/climate/talus.h"
#include "terrain/model/mark-geometry.h"

static constexpr uint32_t COVER_NOISE_SEED = 0x5EED;
static constexpr uint32_t FOREST_NOISE_SEED = 0x7EE5;

typedef struct {
  MhLandCoverParams params;
  const MhGrid *river_proximity;     /* Blurred river coverage, in [0, 1]; may be nullptr. */
  const MhGrid *talus, *snow_depths; /* In m; the second may be nullptr. */
  MhGrid *forest;
  MhImage *cover, *ground;
} CoverTaskData;

typedef float BatchValues[MH_MAX_BATCH_SIZE];

/* Intermediate values for part of a row. Each has its own loop, because GCC does not vectorise the
 * fused loop. */
typedef struct {
  size_t first_index;
  float position_storage[2 * MH_MAX_BATCH_SIZE];
  MhPositionBatch positions;
  const float *heights;
  BatchValues cover_noise, forest_noise, concavity, slope;
  BatchValues dampness; /* The moisture that the terrain adds to that of the climate. */
  MhBiomeWeights biomes;
} Batch;

MH_INLINE float
get_ramp_span(const MhClimateField *climate) {
  return climate->site.ramp.max - climate->site.ramp.min;
}

MH_VECTORISED static void
load_batch(const CoverTaskData *task, int column, int row, Batch *restrict batch) {
  const MhSceneLevel *level = task->params.level;
  const MhClimateField *climate = task->params.climate;
  const MhGridGeometry *geometry = &level->heights->geometry;
  batch->first_index = (size_t)row * (size_t)geometry->column_count + (size_t)column;
  const MhPositionBatch positions = batch->positions =
      mh_get_row_batch(geometry, column, row, batch->position_storage);
  const float *heights = batch->heights = level->heights->samples + batch->first_index;
  const int32_t *slopes = mh_scene_level_get_slopes(level) + batch->first_index;
  float inverse_extent = 1 / mh_climate_site_get_max_extent(&climate->site);
  float y = positions.y[0] * inverse_extent;
#pragma omp simd
  for (int i = 0; i < positions.count; i++) {
    float x = positions.x[i] * inverse_extent;
    batch->cover_noise[i] = 0.6F * mh_sample_perlin_noise(COVER_NOISE_SEED, 23 * x, 23 * y) +
                            0.5F * mh_sample_perlin_noise(COVER_NOISE_SEED, 97 * y, 97 * x);
    batch->forest_noise[i] = mh_sample_perlin_noise(FOREST_NOISE_SEED, 11 * x, 11 * y);
  }

  BatchValues river_proximity;
  BatchValues wetness;
  mh_scalar_field_sample_batch(&(MhScalarField){(MhGrid *)task->river_proximity}, positions,
                               river_proximity);
  mh_scalar_field_sample_batch(&climate->channels[MH_FIELD_MEAN_HEIGHT], positions,
                               batch->concavity);
  float concavity_scale = 1 / (0.06F * get_ramp_span(climate));
  /* Slopes that face the pole retain moisture. */
  float aspect_weight = climate->params.latitude_north < 0 ? -0.16F : 0.16F;
#pragma omp simd
  for (int i = 0; i < positions.count; i++) {
    batch->concavity[i] = mh_clamp((batch->concavity[i] - heights[i]) * concavity_scale, -1, 1);
    batch->slope[i] = mh_hypot(mh_unpack_slope_x(slopes[i]), mh_unpack_slope_y(slopes[i]));
    batch->dampness[i] = 0.24F * batch->concavity[i] + mh_min(9 * river_proximity[i], 0.5F) +
                         aspect_weight * mh_clamp(2 * mh_unpack_slope_y(slopes[i]), -1, 1) +
                         0.1F * batch->cover_noise[i] + 0.1F * batch->forest_noise[i];
    wetness[i] = mh_clamp(1.6F * batch->dampness[i] + 0.4F * batch->cover_noise[i] +
                              0.3F * batch->forest_noise[i],
                          -1, 1);
  }
  mh_compute_biome_weights(climate, positions, heights, wetness, &batch->biomes);
}

MH_INLINE uint32_t
blend_pixels(uint32_t a, uint32_t b, float t) {
  return mh_pixel_lerp(a, b, (uint32_t)(int)(256 * t));
}

/* `upland` and `relative_height`, the position in the colour ramp, are in [0, 1]. */
MH_INLINE uint32_t
mix_ground(uint32_t dry_grass, uint32_t lush_grass, uint32_t upland_colour, float moisture,
           float upland, float relative_height) {
  return blend_pixels(
      blend_pixels(dry_grass, lush_grass, mh_smoothstep(0.1F, 0.9F, moisture)), upland_colour,
      mh_max(upland * (1.1F - 0.6F * mh_max(moisture, 0.2F)), 0.75F * relative_height));
}

MH_INLINE uint32_t
pack_snow(float depth) {
  return mh_pack_channel(depth * (255 / MH_FULL_SNOW_DEPTH), MH_SHIFT_SNOW);
}

/* What the climate makes of a batch. */
typedef struct {
  BatchValues moisture, cliff_slope, tree_line;
  BatchValues upland;     /* Rises from 0 to 1 around the tree line. */
  BatchValues barrenness; /* Rises from 0 at the tree line to 1 at the snow line. */
  BatchValues talus;      /* In [0, 1]. */
} Habitat;

MH_INLINE void
compute_habitat(const CoverTaskData *task, const Batch *batch, Habitat *restrict habitat) {
  const MhClimateField *climate = task->params.climate;
  float ramp_span = get_ramp_span(climate);
  float inverse_ramp_span = 1 / ramp_span;
  float talus_scale =
      1 / (MH_MAX_TALUS_THICKNESS * mh_climate_site_get_landform_scale(&climate->site));
  const float *talus = task->talus->samples + batch->first_index;
  BatchValues snow_line;
  mh_blend_biome_trait(&batch->biomes, MH_TRAIT_MOISTURE_BIAS, habitat->moisture);
  mh_blend_biome_trait(&batch->biomes, MH_TRAIT_CLIFF_SLOPE, habitat->cliff_slope);
  mh_scalar_field_sample_batch(&climate->channels[MH_FIELD_TREE_LINE], batch->positions,
                               habitat->tree_line);
  mh_scalar_field_sample_batch(&climate->channels[MH_FIELD_SNOW_LINE], batch->positions, snow_line);
#pragma omp simd
  for (int i = 0; i < batch->positions.count; i++) {
    float excess = batch->heights[i] - habitat->tree_line[i];
    habitat->moisture[i] = mh_clamp(0.42F + habitat->moisture[i] + batch->dampness[i], 0, 1);
    habitat->upland[i] =
        mh_smoothstep(0, 1,
                      0.75F + 4 * excess * inverse_ramp_span + 0.25F * batch->cover_noise[i] -
                          0.5F * habitat->moisture[i]);
    habitat->barrenness[i] =
        mh_clamp(excess / mh_max(snow_line[i] - habitat->tree_line[i], 0.1F * ramp_span), 0, 1);
    habitat->talus[i] = talus[i] * talus_scale;
  }
}

MH_INLINE void
compute_forest(const CoverTaskData *task, const Batch *batch, const Habitat *habitat,
               float *restrict forest) {
  float ramp_span = get_ramp_span(task->params.climate);
  float density = task->params.forest_density;
  float low_density_fade = mh_linearstep(0, 0.05F, density);
  float slope_scale = 1 / task->params.cliff_slope_factor;
  int count = batch->positions.count;
  mh_blend_biome_trait(&batch->biomes, MH_TRAIT_FOREST_BIAS, forest);
  /* Forest prefers hillslopes to plains and valley floors. */
#pragma omp simd
  for (int i = 0; i < count; i++)
    forest[i] =
        mh_smoothstep(1.11F, 1.3F,
                      forest[i] + 0.6F * habitat->moisture[i] + 0.25F * batch->forest_noise[i] +
                          0.14F * batch->cover_noise[i] +
                          0.42F * mh_smoothstep(0.03F, 0.25F, batch->slope[i]) + 1.25F * density);
#pragma omp simd
  for (int i = 0; i < count; i++)
    forest[i] *=
        low_density_fade * (1 - 0.8F * habitat->talus[i] * (1 - mh_square(habitat->moisture[i]))) *
        mh_smoothstep(1.15F, 0.85F, slope_scale * batch->slope[i] / habitat->cliff_slope[i]) *
        mh_smoothstep(0, -0.12F * ramp_span,
                      batch->heights[i] - habitat->tree_line[i] +
                          0.03F * ramp_span * (1 + batch->cover_noise[i] - batch->concavity[i]));
}

MH_INLINE void
compute_ground(const CoverTaskData *task, const Batch *batch, const Habitat *habitat,
               uint32_t *restrict pixels) {
  const MhRange ramp = task->params.climate->site.ramp;
  float inverse_ramp_span = 1 / (ramp.max - ramp.min);
  int count = batch->positions.count;
  uint32_t lush_grass[MH_MAX_BATCH_SIZE];
  uint32_t upland[MH_MAX_BATCH_SIZE];
  mh_blend_biome_colour(&batch->biomes, MH_COLOUR_DRY_GRASS, pixels);
  mh_blend_biome_colour(&batch->biomes, MH_COLOUR_LUSH_GRASS, lush_grass);
  mh_blend_biome_colour(&batch->biomes, MH_COLOUR_UPLAND, upland);
#pragma omp simd
  for (int i = 0; i < count; i++) {
    /* In a desert, slopes are stony and darker than the plains. */
    float stoniness = mh_linearstep(0.3F, 0.05F, habitat->moisture[i]) *
                      mh_linearstep(0.02F, 0.4F,
                                    batch->slope[i] + 0.08F * batch->forest_noise[i] +
                                        0.04F * batch->cover_noise[i]);
    pixels[i] = mix_ground(pixels[i], lush_grass[i], upland[i], habitat->moisture[i],
                           mh_max(habitat->upland[i], stoniness),
                           mh_clamp((batch->heights[i] - ramp.min) * inverse_ramp_span, 0, 1));
  }
  if (!task->snow_depths)
    return;
  const float *snow_depths = task->snow_depths->samples + batch->first_index;
#pragma omp simd
  for (int i = 0; i < count; i++)
    pixels[i] |= pack_snow(snow_depths[i]);
}

MH_VECTORISED static void
compute_cover_batch(const CoverTaskData *task, const Batch *batch) {
  Habitat habitat;
  compute_habitat(task, batch, &habitat);
  compute_forest(task, batch, &habitat, task->forest->samples + batch->first_index);
  compute_ground(task, batch, &habitat, task->ground->pixels + batch->first_index);
  uint32_t *pixels = task->cover->pixels + batch->first_index;
  float slope_scale = 1 / task->params.cliff_slope_factor;
  int count = batch->positions.count;
#pragma omp simd
  for (int i = 0; i < count; i++) {
    float bareness = 0.15F + 0.2F * habitat.upland[i] + 0.35F * habitat.barrenness[i] +
                     0.08F * batch->cover_noise[i] - 0.3F * habitat.moisture[i];
    /* Talus buries the bedrock. */
    float rockiness = (1 - 0.6F * habitat.talus[i]) / (habitat.cliff_slope[i] * (1 - bareness));
    /* Frost shatters the slopes above the tree line, and plants cover talus where it is wet. */
    float scree =
        habitat.talus[i] * (1.2F - mh_square(habitat.moisture[i])) +
        0.8F * habitat.barrenness[i] * mh_linearstep(-0.1F, 0.2F, slope_scale * batch->slope[i]);
    pixels[i] =
        mh_pack_channel(rockiness * (255 / MH_MAX_ROCKINESS), MH_SHIFT_ROCKINESS) |
        mh_pack_channel(255 * scree, MH_SHIFT_SCREE) |
        mh_pack_channel(127.5F * mh_max(1 + batch->cover_noise[i], 0), MH_SHIFT_COVER_NOISE);
  }
}

/* Mountains keep the hypsometric tint. `relative_height` is the position in the colour ramp. */
MH_INLINE uint32_t
pack_atlas_opacity(float opacity, float relative_height) {
  return mh_pack_channel(255 * mh_max(opacity, 0) * mh_smoothstep(0.75F, 0.05F, relative_height),
                         24);
}

MH_VECTORISED static void
compute_atlas_batch(const CoverTaskData *task, const Batch *batch) {
  const MhRange ramp = task->params.climate->site.ramp;
  float inverse_ramp_span = 1 / (ramp.max - ramp.min);
  uint32_t *pixels = task->ground->pixels + batch->first_index;
  int count = batch->positions.count;
  BatchValues opacities;
  mh_blend_biome_colour(&batch->biomes, MH_COLOUR_ATLAS, pixels);
  mh_blend_biome_trait(&batch->biomes, MH_TRAIT_ATLAS_OPACITY, opacities);
#pragma omp simd
  for (int i = 0; i < count; i++)
    pixels[i] |=
        pack_atlas_opacity(opacities[i], (batch->heights[i] - ramp.min) * inverse_ramp_span);
}

static void
compute_rows(int first, int end, void *data) {
  const CoverTaskData *task = data;
  Batch batch;
  for (int row = first; row < end; row++)
    for (int column = 0; column < task->ground->width; column += MH_MAX_BATCH_SIZE) {
      load_batch(task, column, row, &batch);
      (task->cover ? compute_cover_batch : compute_atlas_batch)(task, &batch);
    }
}

/* Fills the images of `task`. */
static void
run_task(CoverTaskData task) {
  g_autoptr(MhGrid) river_proximity =
      task.params.coarse_river_coverage ? mh_grid_copy(task.params.coarse_river_coverage) : nullptr;
  if (river_proximity)
    mh_grid_blur(river_proximity, 2);
  task.river_proximity = river_proximity;
  mh_parallel_for_rows(task.ground->height, task.ground->width, compute_rows, &task);
}

typedef struct {
  const CoverTaskData *task;
  float density; /* In [0, 1]. */
} ForestMarkData;

static void
apply_forest_mark(const MhCellSample *cell, void *data) {
  const ForestMarkData *mark_data = data;
  float edge_noise =
      mh_unpack_channel(mark_data->task->cover->pixels[cell->index], MH_SHIFT_COVER_NOISE) / 255 -
      0.5F;
  float *forest = &mark_data->task->forest->samples[cell->index];
  *forest = mh_lerp(*forest, mark_data->density,
                    mh_smoothstep(1.15F, 0.85F, cell->normalised_distance + 0.3F * edge_noise));
}

static MhPackedChannels
create_channels(const MhGridGeometry *geometry) {
  return (MhPackedChannels){
      *geometry, mh_image_new_uninitialised(geometry->column_count, geometry->row_count)};
}

void
mh_compute_land_cover(const MhLandCoverParams *params, MhPackedChannels *land_cover,
                      MhPackedChannels *ground_map) {
  const MhGrid *heights = params->level->heights;
  const MhGridGeometry *geometry = &heights->geometry;
  const MhTerrainSpec *spec = params->climate->site.spec;
  g_autoptr(MhGrid) talus = mh_compute_talus(&params->climate->site, heights);
  g_autoptr(MhGrid) snow_depths = mh_compute_snow_depths(params->climate, heights);
  g_autoptr(MhGrid) forest = mh_grid_new(*geometry);
  *land_cover = create_channels(geometry);
  *ground_map = create_channels(geometry);
  const CoverTaskData task = {.params = *params,
                              .talus = talus,
                              .snow_depths = snow_depths,
                              .forest = forest,
                              .cover = land_cover->image,
                              .ground = ground_map->image};
  run_task(task);

  for (guint i = 0; spec && i < spec->marks->len; i++) {
    const MhMark *mark = spec->marks->pdata[i];
    g_autoptr(MhMarkGeometry) mark_geometry =
        mark->mark_class->sets_tree_density ? mh_mark_geometry_new(mark, (float)geometry->cell_size)
                                            : nullptr;
    if (mark_geometry)
      mh_mark_geometry_foreach_cell(mark_geometry, geometry, 1.3F, apply_forest_mark,
                                    &(ForestMarkData){&task, (float)mark->amount});
  }
  mh_image_set_channel(task.cover, forest, MH_SHIFT_FOREST);
}

MhPackedChannels
mh_compute_atlas_tints(const MhLandCoverParams *params) {
  if (mh_scalar_field_is_constant(&params->climate->channels[MH_CLIMATE_TEMPERATE], 1))
    return (MhPackedChannels){};
  MhPackedChannels tints = create_channels(&params->level->heights->geometry);
  run_task((CoverTaskData){.params = *params, .ground = tints.image});
  return tints;
}

uint32_t
mh_estimate_ground_pixel(const MhClimateField *climate, float height, bool is_atlas) {
  const MhBiomeStyle *style = mh_get_climate_style(climate->params.kind);
  float relative_height = mh_linearstep(climate->site.ramp.min, climate->site.ramp.max, height);
  if (is_atlas)
    return style->colours[MH_COLOUR_ATLAS] |
           pack_atlas_opacity(style->traits[MH_TRAIT_ATLAS_OPACITY], relative_height);
  float upland = mh_smoothstep(
      0, 1, 0.5F + 4 * (height - (float)climate->params.tree_line) / get_ramp_span(climate));
  return mix_ground(style->colours[MH_COLOUR_DRY_GRASS], style->colours[MH_COLOUR_LUSH_GRASS],
                    style->colours[MH_COLOUR_UPLAND], 0.5F + style->traits[MH_TRAIT_MOISTURE_BIAS],
                    upland, relative_height) |
         pack_snow(height > climate->params.snow_line ? MH_FULL_SNOW_DEPTH : 0);
}

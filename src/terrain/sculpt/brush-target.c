#include "terrain/sculpt/brush-target.h"

#include "base/noise.h"
#include "base/parallel.h"
#include "hydrology/stream-power.h"
#include "raster/filter.h"

#include <string.h>

/* Sizes in target cells. The halo hides the edge of a patch from the blur and the flow routing. */
constexpr int PATCH_CELLS = MH_SCULPT_TILE_SIZE;
constexpr int HALO_CELLS = 16;
constexpr int CROSS_FADE_CELLS = 6; /* On each side of the edge between two patches. */

constexpr int PATCH_SAMPLES = PATCH_CELLS + 1;

/* Returns the initial heights of a patch and its halo. */
static MhGrid *
sample_heights(const MhBrushContext *context, int sample_step, int left, int top,
               bool force_smooth) {
  constexpr int SIZE = PATCH_SAMPLES + 2 * HALO_CELLS;
  MhGrid *patch = mh_grid_new((MhGridGeometry){
      SIZE, SIZE, .cell_size = sample_step * context->base.heights->geometry.cell_size});
  for (int row = 0; row < SIZE; row++)
    for (int column = 0; column < SIZE; column++)
      mh_grid_get_row(patch, row)[column] = mh_sculpt_composite_sample(
          &context->base, context->initial_layer, (left + column - HALO_CELLS) * sample_step,
          (top + row - HALO_CELLS) * sample_step, force_smooth);
  return patch;
}

/* Returns the heights, blurred with a standard deviation of about 1/7 of the radius. */
static MhGrid *
compute_smooth_patch(const MhBrushContext *context, int sample_step, int left, int top) {
  MhGrid *patch = sample_heights(context, sample_step, left, top, true);
  float sigma = context->radius_cells / (float)sample_step / 7;
  mh_grid_blur(patch, MAX((int)(2 * sigma * sigma), 1));
  return patch;
}

/* Incises gullies a few cells apart. (left, top) is the position of `patch` on its own grid, and
 * `relative_depth` is in units of the height difference across one cell. */
static void
erode_gullies(const MhBrushContext *context, MhGrid *patch, int left, int top,
              float relative_depth) {
  float cell_size = (float)patch->geometry.cell_size;
  int column_count = patch->geometry.column_count;
  g_autoptr(MhGrid) slopes = mh_grid_compute_slope(patch);
  mh_grid_blur(slopes, 2);
  g_autoptr(MhGrid) incision_depths = mh_grid_new(patch->geometry);
  for (int i = 0; i < (int)mh_grid_count_samples(patch); i++) {
    int row = i / column_count;
    float cell_drop = slopes->samples[i] * cell_size;
    incision_depths->samples[i] =
        mh_min(relative_depth * cell_drop,
               MH_MAX_BRUSH_INCISION * mh_max(patch->samples[i] - context->base_level, 0));
    /* Noise seeds the rills, which would be straight on a smooth slope. */
    patch->samples[i] += 0.25F * relative_depth * cell_drop *
                         mh_sample_perlin_noise(context->seed, (float)(left + i % column_count) / 3,
                                                (float)(top + row) / 3);
    slopes->samples[i] *= 1 + 0.3F * relative_depth;
  }
  MhStreamPowerParams params = {
      .target_slopes = slopes,
      .incision_depths = incision_depths,
      .sweep_count = 3,
      .talus_slope = 2,
      .hillslope_area = 4,
      .channel_threshold_area = 25,
      .hillslope_retention = 0.25F,
      .channel_retention = 0.5F,
      .max_ridge_uplift = 0.5F,
      .creep_weight = 0.3F,
      .routing = {.base_level = context->base_level,
                  .seed = context->seed,
                  .origin_column = left,
                  .origin_row = top,
                  .direction_jitter = 0.95F,
                  .has_open_boundary = true},
  };
  mh_apply_stream_power(patch, &params);
}

static void
subtract_grid(MhGrid *grid, const MhGrid *other) {
  for (size_t i = 0; i < mh_grid_count_samples(grid); i++)
    grid->samples[i] -= other->samples[i];
}

/* Returns the height change from fluvial erosion: valleys first, then gullies in their sides. */
static MhGrid *
compute_erosion_patch(const MhBrushContext *context, int sample_step, int left, int top) {
  g_autoptr(MhGrid) initial = sample_heights(context, sample_step, left, top, false);
  g_autoptr(MhGrid) coarse = mh_grid_downsample_2x(initial);
  g_autoptr(MhGrid) valleys = mh_grid_copy(coarse);
  erode_gullies(context, valleys, left / 2, top / 2, 2.6F);
  subtract_grid(valleys, coarse);
  MhGrid *patch = mh_grid_copy(initial);
  /* A domain warp bends the valleys, which are straight on the coarse grid. */
  for (int row = 0; row < patch->geometry.row_count; row++)
    for (int column = 0; column < patch->geometry.column_count; column++) {
      float u = (float)(left + column) / 5;
      float v = (float)(top + row) / 5;
      mh_grid_get_row(patch, row)[column] += mh_grid_sample_at_cell(
          valleys, (float)column / 2 + mh_sample_perlin_noise(context->seed + 1, u, v),
          (float)row / 2 + mh_sample_perlin_noise(context->seed + 2, u, v));
    }
  erode_gullies(context, patch, left, top, 0.7F);
  subtract_grid(patch, initial);
  return patch;
}

/* Returns the thickness of the sediment that is deposited in concave terrain. */
static MhGrid *
compute_deposition_patch(const MhBrushContext *context, int sample_step, int left, int top) {
  g_autoptr(MhGrid) initial = sample_heights(context, sample_step, left, top, false);
  MhGrid *patch = mh_grid_copy(initial);
  mh_grid_blur(patch, HALO_CELLS);
  for (size_t i = 0; i < mh_grid_count_samples(initial); i++)
    patch->samples[i] = mh_max(patch->samples[i] - initial->samples[i], 0);
  return patch;
}

/* Returns ridged noise with a mean near 0, and wavelengths from 1/3 of the radius to 3 cells. */
MH_VECTORISED static MhGrid *
compute_noise_patch(const MhBrushContext *context, int sample_step, int left, int top) {
  MhGrid *patch =
      mh_grid_new_filled((MhGridGeometry){PATCH_SAMPLES, PATCH_SAMPLES, .cell_size = 1}, 0);
  float max_wavelength = mh_max(context->radius_cells / (float)sample_step / 3, 3);
  int octave_count = (int)log2f(max_wavelength / 3) + 1;
  for (int octave = 0; octave < octave_count; octave++) {
    float frequency = exp2f((float)octave) / max_wavelength;
    float amplitude = powf(0.56F, (float)octave);
    uint32_t seed = context->seed + (uint32_t)octave;
    float *restrict values = patch->samples;
#pragma omp simd
    for (int i = 0; i < PATCH_SAMPLES * PATCH_SAMPLES; i++) {
      int row = i / PATCH_SAMPLES;
      float noise = mh_sample_perlin_noise(seed, (float)(left + i % PATCH_SAMPLES) * frequency,
                                           (float)(top + row) * frequency);
      values[i] += amplitude * (0.6F - 2 * fabsf(noise));
    }
  }
  return patch;
}

MhBrushTarget
mh_brush_target_create(const MhBrushContext *context) {
  /* The radius spans at most `max_radius_cells` target cells, and on a coarser grid at least half.
   */
  static const struct {
    MhTargetPatchFunc compute_patch, compute_inverted_patch;
    float max_radius_cells;
    bool has_overlap;
  } kinds[MH_BRUSH_KIND_COUNT] = {
      [MH_BRUSH_SMOOTH] = {.compute_patch = compute_smooth_patch, .max_radius_cells = 32},
      [MH_BRUSH_ROUGHEN] = {.compute_patch = compute_noise_patch, .max_radius_cells = 256},
      [MH_BRUSH_ERODE] = {.compute_patch = compute_erosion_patch,
                          .compute_inverted_patch = compute_deposition_patch,
                          .max_radius_cells = 48,
                          .has_overlap = true},
  };
  MhBrushKind kind = context->brush.kind;
  if (!kinds[kind].compute_patch)
    return (MhBrushTarget){};
  int step =
      1 << (int)mh_max(ceilf(log2f(context->radius_cells / kinds[kind].max_radius_cells)), 0);
  MhBrushTarget target = {
      .compute_patch = context->brush.is_inverted ? kinds[kind].compute_inverted_patch
                                                  : kinds[kind].compute_patch,
      .sample_step = step,
      .patch_columns = (context->initial_layer->tile_columns + step - 1) / step,
      .patch_rows = (context->initial_layer->tile_rows + step - 1) / step,
      .has_overlap = kinds[kind].has_overlap,
  };
  target.patches = g_new0(MhGrid *, (size_t)target.patch_columns * (size_t)target.patch_rows);
  return target;
}

void
mh_brush_target_clear(MhBrushTarget *target) {
  for (int i = 0; i < target->patch_columns * target->patch_rows; i++)
    g_clear_pointer(&target->patches[i], mh_grid_unref);
  g_free(target->patches);
}

typedef struct {
  MhBrushTarget *target;
  const MhBrushContext *context;
  GArray *patch_indices; /* Of int. */
} PatchTaskData;

static void
compute_missing_patch(int item, int, void *data) {
  const PatchTaskData *task = data;
  MhBrushTarget *target = task->target;
  int index = g_array_index(task->patch_indices, int, item);
  target->patches[index] = target->compute_patch(task->context, target->sample_step,
                                                 index % target->patch_columns * PATCH_CELLS,
                                                 index / target->patch_columns * PATCH_CELLS);
}

void
mh_brush_target_prepare_tiles(MhBrushTarget *target, const MhBrushContext *context,
                              MhGridWindow tiles) {
  if (!target->compute_patch)
    return;
  int step = target->sample_step;
  /* Distance in tiles within which a neighbouring patch contributes. */
  int padding = target->has_overlap ? mh_count_sculpt_tiles(step * CROSS_FADE_CELLS) : 0;
  g_autoptr(GArray) indices = g_array_new(false, false, sizeof(int));
  for (int patch_y = MAX(tiles.row - padding, 0) / step;
       patch_y < target->patch_rows && patch_y * step < tiles.end_row + padding; patch_y++)
    for (int patch_x = MAX(tiles.column - padding, 0) / step;
         patch_x < target->patch_columns && patch_x * step < tiles.end_column + padding;
         patch_x++) {
      int index = patch_y * target->patch_columns + patch_x;
      if (!target->patches[index])
        g_array_append_val(indices, index);
    }
  mh_parallel_for((int)indices->len, 1, compute_missing_patch,
                  &(PatchTaskData){target, context, indices});
}

/* The patch or its halo must cover the tile. */
static void
upsample_patch(const MhBrushTarget *target, int patch_x, int patch_y, int tile_x, int tile_y,
               float *out) {
  const MhGrid *patch = target->patches[patch_y * target->patch_columns + patch_x];
  float step = 1 / (float)target->sample_step;
  float halo = (float)(patch->geometry.column_count - PATCH_SAMPLES) / 2;
  mh_grid_upsample_tile(
      patch, halo + (float)((tile_x - patch_x * target->sample_step) * MH_SCULPT_TILE_SIZE) * step,
      halo + (float)((tile_y - patch_y * target->sample_step) * MH_SCULPT_TILE_SIZE) * step, step,
      MH_SCULPT_TILE_SIZE, out);
}

/* Computes the weight of a patch at each sample of a tile, along one axis. Returns whether any
 * weight is positive. */
static bool
compute_fade_weights(int sample_step, int patch_index, int patch_count, int tile_index,
                     float weights[MH_SCULPT_TILE_SIZE]) {
  if (patch_index < 0 || patch_index >= patch_count)
    return false;
  int positive_count = 0;
  for (int i = 0; i < MH_SCULPT_TILE_SIZE; i++) {
    float position = (float)(tile_index * MH_SCULPT_TILE_SIZE + i) / (float)sample_step -
                     (float)(patch_index * PATCH_CELLS);
    weights[i] =
        (patch_index > 0 ? mh_linearstep(-CROSS_FADE_CELLS, CROSS_FADE_CELLS, position) : 1) *
        (patch_index + 1 < patch_count ? mh_linearstep(PATCH_CELLS + CROSS_FADE_CELLS,
                                                       PATCH_CELLS - CROSS_FADE_CELLS, position)
                                       : 1);
    positive_count += weights[i] > 0;
  }
  return positive_count > 0;
}

/* Flow is routed slightly differently in each patch, so they are cross-faded. */
MH_VECTORISED static void
blend_overlapping_patches(const MhBrushTarget *target, int tile_x, int tile_y,
                          float *restrict out) {
  int step = target->sample_step;
  float values[MH_SCULPT_TILE_AREA];
  float column_weights[MH_SCULPT_TILE_SIZE];
  float row_weights[MH_SCULPT_TILE_SIZE];
  memset(out, 0, sizeof values);
  for (int patch_y = tile_y / step - 1; patch_y <= tile_y / step + 1; patch_y++) {
    if (!compute_fade_weights(step, patch_y, target->patch_rows, tile_y, row_weights))
      continue;
    for (int patch_x = tile_x / step - 1; patch_x <= tile_x / step + 1; patch_x++) {
      if (!compute_fade_weights(step, patch_x, target->patch_columns, tile_x, column_weights))
        continue;
      upsample_patch(target, patch_x, patch_y, tile_x, tile_y, values);
      for (size_t row = 0; row < MH_SCULPT_TILE_SIZE; row++)
#pragma omp simd
        for (size_t column = 0; column < MH_SCULPT_TILE_SIZE; column++)
          out[row * MH_SCULPT_TILE_SIZE + column] += row_weights[row] * column_weights[column] *
                                                     values[row * MH_SCULPT_TILE_SIZE + column];
    }
  }
}

void
mh_brush_target_load_tile(const MhBrushTarget *target, int tile_x, int tile_y,
                          float out[MH_SCULPT_TILE_AREA]) {
  if (target->has_overlap)
    blend_overlapping_patches(target, tile_x, tile_y, out);
  else if (target->compute_patch)
    upsample_patch(target, tile_x / target->sample_step, tile_y / target->sample_step, tile_x,
                   tile_y, out);
}

#include "render/scene/surface-samples.h"

#include "raster/pixel.h"
#include "render/scene/bilinear-gather.h"

#include <string.h>

MhShadingContext
mh_create_shading_context(const MhScene *scene, float pixel_size) {
  return (MhShadingContext){.scene = scene,
                            .appearance = mh_scene_resolve_appearance(scene, &scene->appearance),
                            .sun_direction = mh_direction_from_angles(
                                scene->appearance.sun_azimuth, scene->appearance.sun_elevation),
                            .level = mh_scene_select_level(scene, pixel_size),
                            .pixel_size = pixel_size,
                            .ray_step = pixel_size,
                            .line_width = 1};
}

MH_INLINE void
copy_samples(const MhShadingContext *context, MhSurfaceSamples *restrict samples) {
  const MhSceneLevel *level = context->level;
  int count = samples->count;
  int first_index = mh_grid_geometry_find_nearest_index(&level->heights->geometry,
                                                        samples->hits.x[0], samples->hits.y[0]);
  int column = first_index % level->heights->geometry.column_count;
  int32_t slopes[MH_MAX_SPAN_LENGTH];
  mh_compute_packed_slopes(level->heights, context->scene->slope_gain,
                           first_index / level->heights->geometry.column_count,
                           (MhSpan){column, column + count}, slopes);
  memcpy(samples->bed_height, level->heights->samples + first_index, (size_t)count * sizeof(float));
  if (level->river_coverage)
    memcpy(samples->river_coverage, level->river_coverage->samples + first_index,
           (size_t)count * sizeof(float));
#pragma omp simd
  for (int i = 0; i < count; i++) {
    samples->slope_x[i] = mh_unpack_slope_x(slopes[i]);
    samples->slope_y[i] = mh_unpack_slope_y(slopes[i]);
  }
}

MH_INLINE void
interpolate_samples(const MhSceneLevel *level, MhSurfaceSamples *restrict samples) {
  MhBilinearBatch batch;
  MhTexelQuads quads;
  mh_bilinear_batch_init(&batch, level->heights->geometry, samples->hits.x, samples->hits.y,
                         samples->count);
  mh_bilinear_batch_sample_grid(&batch, level->heights, samples->bed_height);
  if (level->river_coverage)
    mh_bilinear_batch_sample_grid(&batch, level->river_coverage, samples->river_coverage);
  mh_texel_quads_fetch(&quads, &batch, mh_scene_level_get_slopes(level));
  ptrdiff_t count = samples->count;
#pragma omp simd
  for (ptrdiff_t i = 0; i < count; i++) {
    samples->slope_x[i] = MH_INTERPOLATE_TEXEL_QUAD(quads, slopes, mh_unpack_slope_x, batch, i);
    samples->slope_y[i] = MH_INTERPOLATE_TEXEL_QUAD(quads, slopes, mh_unpack_slope_y, batch, i);
  }
}

MH_INLINE void
sample_bed(const MhShadingContext *context, MhSurfaceSamples *restrict samples) {
  int count = samples->count;
  if (!context->level->river_coverage)
    memset(samples->river_coverage, 0, (size_t)count * sizeof(float));
  if (context->is_aligned)
    copy_samples(context, samples);
  else
    interpolate_samples(context->level, samples);
  float slope_to_height = context->pixel_size / context->scene->slope_gain;
#pragma omp simd
  for (int i = 0; i < count; i++) {
    float height_per_pixel = samples->height_per_pixel[i] =
        slope_to_height * mh_hypot(samples->slope_x[i], samples->slope_y[i]);
    samples->water_coverage[i] =
        mh_clamp(0.5F + (samples->water_level[i] - samples->bed_height[i] - 1e-4F) /
                            (height_per_pixel + 1e-6F),
                 0, 1);
    samples->river_coverage[i] = mh_clamp(2.04F * samples->river_coverage[i] - 0.02F, 0, 1);
  }
}

/* Only the channels in `mask` are computed. */
MH_INLINE void
sample_image(const MhImage *image, const uint32_t mask, const MhBilinearBatch *batch,
             uint32_t *restrict packed) {
  MhTexelQuads quads;
  mh_texel_quads_fetch(&quads, batch, image->pixels);
  ptrdiff_t count = batch->count;
#pragma omp simd
  for (ptrdiff_t i = 0; i < count; i++)
    packed[i] = mask & mh_pixel_bilerp(quads.north.pixels[2 * i], quads.north.pixels[2 * i + 1],
                                       quads.south.pixels[2 * i], quads.south.pixels[2 * i + 1],
                                       batch->fraction_x[i], batch->fraction_y[i]);
}

/* The palette varies slowly, so a draft samples it once for each run of `stride` pixels. */
MH_INLINE void
sample_palette(const MhPalette *palette, const int stride, MhSurfaceSamples *restrict samples) {
  ptrdiff_t count = samples->count;
  ptrdiff_t run_count = (count + stride - 1) / stride;
  MhBilinearBatch batch;
  batch.count = 0;
  for (int role = 0; role < MH_PALETTE_SIZE; role++) {
    uint32_t *colours = samples->palette[role];
    uint32_t run_colours[MH_MAX_SPAN_LENGTH];
    if (!palette->images[role]) {
      uint32_t colour = palette->colours[role];
#pragma omp simd
      for (ptrdiff_t i = 0; i < count; i++)
        colours[i] = colour;
      continue;
    }
    if (batch.count == 0) {
      float x[MH_MAX_SPAN_LENGTH];
      float y[MH_MAX_SPAN_LENGTH];
      for (ptrdiff_t i = 0; i < run_count; i++) {
        x[i] = samples->hits.x[i * stride];
        y[i] = samples->hits.y[i * stride];
      }
      mh_bilinear_batch_init(&batch, palette->geometry, x, y, (int)run_count);
    }
    sample_image(palette->images[role], UINT32_MAX, &batch, run_colours);
    for (ptrdiff_t i = 0; i < run_count; i++)
      for (ptrdiff_t j = 0; j < stride; j++)
        colours[i * stride + j] = run_colours[i];
  }
}

MH_INLINE float
unpack_fraction(uint32_t packed, int shift) {
  return mh_unpack_channel(packed, shift) * (1.0F / 255);
}

/* Replaces sample `i` by open water whose depth increases with the distance from the map. */
MH_INLINE void
sample_ocean(const MhScene *scene, MhSurfaceSamples *samples, int i) {
  float x = samples->hits.x[i];
  float y = samples->hits.y[i];
  float relative_distance =
      mh_hypot(x - mh_clamp(x, 0, scene->extent_x), y - mh_clamp(y, 0, scene->extent_y)) /
      mh_scene_get_max_extent(scene);
  float ocean_bed_height = mh_scene_get_ocean_bed_height(scene);
  samples->water_level[i] = scene->surface.sea_level;
  samples->bed_height[i] = mh_lerp(
      mh_min(samples->bed_height[i], mh_lerp(samples->water_level[i], ocean_bed_height, 0.1F)),
      ocean_bed_height, mh_linearstep(0, 0.12F, relative_distance));
  samples->slope_x[i] = samples->slope_y[i] = samples->height_per_pixel[i] =
      samples->river_coverage[i] = 0;
  samples->water_coverage[i] = samples->sun_visibility[i] = samples->sky_view[i] = 1;
}

MH_VECTORISED static void
sample_surface(const MhShadingContext *context, MhSurfaceSamples *restrict samples) {
  const MhScene *scene = context->scene;
  int count = samples->count;
  MhSurface surface = mh_scene_get_level_surface(scene, context->level);
  mh_surface_sample_water_batch(&surface, samples->hits.x, samples->hits.y, count,
                                samples->water_level);
  sample_bed(context, samples);

  uint32_t packed[MH_MAX_SPAN_LENGTH];
  MhBilinearBatch batch;
  if (scene->light_map.image) {
    mh_bilinear_batch_init(&batch, scene->light_map.geometry, samples->hits.x, samples->hits.y,
                           count);
    sample_image(scene->light_map.image,
                 0xFFU << MH_SHIFT_SUN_VISIBILITY | 0xFFU << MH_SHIFT_SKY_VIEW, &batch, packed);
  }
  for (int i = 0; i < count; i++) {
    samples->sun_visibility[i] =
        scene->light_map.image ? unpack_fraction(packed[i], MH_SHIFT_SUN_VISIBILITY) : 1;
    samples->sky_view[i] =
        scene->light_map.image ? unpack_fraction(packed[i], MH_SHIFT_SKY_VIEW) : 1;
  }
  for (int i = 0; samples->hits.tree_shadow && i < count; i++)
    samples->sun_visibility[i] *= 1 - samples->hits.tree_shadow[i];
  if (scene->ground_map.image) {
    if (!scene->light_map.image ||
        scene->light_map.geometry.cell_size != scene->ground_map.geometry.cell_size)
      mh_bilinear_batch_init(&batch, scene->ground_map.geometry, samples->hits.x, samples->hits.y,
                             count);
    sample_image(scene->ground_map.image, UINT32_MAX, &batch, samples->ground);
  }
  if (scene->ground_map.image && scene->land_cover.image) {
    sample_image(scene->land_cover.image, UINT32_MAX, &batch, packed);
    if (context->is_draft)
      sample_palette(&scene->palette, 4, samples);
    else
      sample_palette(&scene->palette, 1, samples);
#pragma omp simd
    for (int i = 0; i < count; i++) {
      samples->rockiness[i] = unpack_fraction(packed[i], MH_SHIFT_ROCKINESS);
      samples->scree[i] = unpack_fraction(packed[i], MH_SHIFT_SCREE);
      samples->forest[i] = unpack_fraction(packed[i], MH_SHIFT_FOREST);
      samples->cover_noise[i] = unpack_fraction(packed[i], MH_SHIFT_COVER_NOISE);
    }
  }
  if (memchr(samples->hits.kinds, MH_HIT_OCEAN, (size_t)count))
    for (int i = 0; i < count; i++)
      if (samples->hits.kinds[i] == MH_HIT_OCEAN)
        sample_ocean(scene, samples, i);
}

void
mh_sample_surface(const MhShadingContext *context, MhSurfaceSamples *samples) {
  sample_surface(context, samples);
}

/* Walls, contours and the reference image, which are common to all styles. */
#include "render/shading/shader.h"

#include "raster/pixel.h"
#include "render/shading/shader-hypsometric.h"
#include "render/shading/shader-natural.h"
#include "settings/atari-palette.h"

static constexpr uint32_t SOIL_WALL_RAMP[] = {0x8C745C, 0x786452, 0x5C5048};
static constexpr uint32_t WATER_WALL_RAMP[] = {0x6CACC4, 0x4888B0, 0x346C9C, 0x285488};

static uint32_t
compute_wall_colour(const MhShadingContext *context, const MhSurfaceSamples *samples, int i) {
  float ramp_span = mh_scene_get_ramp_span(context->scene);
  float z = samples->hits.z[i];
  bool is_water = z > samples->bed_height[i] && samples->water_level[i] > samples->bed_height[i];
  bool is_lit = samples->hits.kinds[i] == MH_HIT_LIT_WALL;
  if (context->appearance.style == MH_STYLE_ATARI)
    return mh_atari_colour_to_pixel(mh_creation_palette[is_water ? MH_CREATION_WATER
                                                        : is_lit ? MH_CREATION_FRONT_WALL
                                                                 : MH_CREATION_SIDE_WALL],
                                    false);
  MhColour colour =
      is_water
          ? MH_SAMPLE_COLOUR_RAMP(WATER_WALL_RAMP,
                                  sqrtf(mh_max(samples->water_level[i] - z, 0) /
                                        mh_scene_get_water_ramp_depth(context->scene)))
          : MH_SAMPLE_COLOUR_RAMP(SOIL_WALL_RAMP, 2 * (samples->bed_height[i] - z) / ramp_span);
  if (context->appearance.style == MH_STYLE_HILLSHADE)
    colour = (MhColour){1, 1, 1, 1} * colour[1];
  return MH_OPAQUE_ALPHA | mh_colour_pack(colour * (is_lit ? 0.95F : 0.66F));
}

/* Returns the fraction of a pixel covered by contours `interval` m apart and `width` pixels wide.
 * Closely spaced lines fade out. */
MH_INLINE float
compute_contour_coverage(float height, float height_per_pixel, float interval, float width) {
  float contour_index = height / interval;
  float pixel_distance = fabsf(contour_index - (float)mh_floor_to_int(contour_index + 0.5F)) *
                         interval / (height_per_pixel + 1e-9F);
  return mh_clamp(0.5F + width / 2 - pixel_distance, 0, 1) *
         mh_linearstep(0.6F * interval, 0.25F * interval, height_per_pixel) *
         (height_per_pixel > 0 ? 1.0F : 0.0F);
}

MH_VECTORISED static void
draw_contours(const MhShadingContext *context, const MhSurfaceSamples *samples,
              uint32_t *restrict pixels) {
  MhMapStyle style = context->appearance.style;
  uint32_t line_colour = MH_OPAQUE_ALPHA | (style == MH_STYLE_HILLSHADE ? 0x303030
                                            : style == MH_STYLE_ATLAS   ? 0x96643C
                                                                        : 0x462A14);
  float interval = (float)context->appearance.contour_interval;
  float width = context->line_width;
  int count = samples->count;
#pragma omp simd
  for (int i = 0; i < count; i++) {
    float coverage = mh_max(
        0.5F * compute_contour_coverage(samples->bed_height[i], samples->height_per_pixel[i],
                                        interval, width),
        0.75F * compute_contour_coverage(samples->bed_height[i], samples->height_per_pixel[i],
                                         5 * interval, 1.5F * width));
    pixels[i] = mh_pixel_lerp(pixels[i], line_colour,
                              (uint32_t)(int)(256 * coverage * (1 - samples->water_coverage[i])));
  }
}

static void
shade_span(const MhShadingContext *context, const MhSurfaceSamples *samples, bool is_lit,
           uint32_t *pixels) {
  (context->appearance.style == MH_STYLE_NATURAL ? mh_shade_natural : mh_shade_hypsometric)(
      context, samples, is_lit, pixels);
  if (mh_appearance_has_contours(&context->appearance))
    draw_contours(context, samples, pixels);
  MhHitKind max_kind = MH_HIT_NONE;
  for (int i = 0; i < samples->count; i++)
    max_kind = MAX(max_kind, samples->hits.kinds[i]);
  for (int i = 0; max_kind >= MH_HIT_LIT_WALL && i < samples->count; i++)
    if (samples->hits.kinds[i] >= MH_HIT_LIT_WALL)
      pixels[i] = compute_wall_colour(context, samples, i);
}

void
mh_shade_lit(const MhShadingContext *context, const MhSurfaceSamples *samples, uint32_t *pixels) {
  shade_span(context, samples, true, pixels);
}

void
mh_shade_unlit(const MhShadingContext *context, const MhSurfaceSamples *samples, uint32_t *pixels) {
  shade_span(context, samples, false, pixels);
}

static void
composite_reference_image(const MhShadingContext *context, const MhSurfaceSamples *samples,
                          uint32_t *restrict pixels) {
  const MhScene *scene = context->scene;
  const MhImage *full_image = scene->reference_image->levels[0];
  float texel_size = mh_min(scene->extent_x / (float)(full_image->width - 1),
                            scene->extent_y / (float)(full_image->height - 1));
  float extent_x = texel_size * (float)(full_image->width - 1);
  float extent_y = texel_size * (float)(full_image->height - 1);
  const MhImage *image =
      mh_mipmap_select_level(scene->reference_image, extent_x / context->pixel_size);
  MhGridGeometry geometry = {image->width, image->height};
  for (int i = 0; i < samples->count; i++) {
    float u = (samples->hits.x[i] - scene->extent_x / 2) / extent_x;
    float v = (samples->hits.y[i] - scene->extent_y / 2) / extent_y;
    uint32_t pixel = mh_interpolate_pixels(
        image->pixels,
        mh_compute_bilinear_weights(&geometry, (u + 0.5F) * (float)(image->width - 1),
                                    (v + 0.5F) * (float)(image->height - 1)));
    if (samples->hits.kinds[i] != MH_HIT_SURFACE || mh_max(fabsf(u), fabsf(v)) > 0.502F || !pixel)
      continue;
    MhColour overlay = (float)scene->appearance.reference_opacity * mh_colour_unpack(pixel);
    pixels[i] = mh_colour_pack(mh_colour_unpack(pixels[i]) * (1 - overlay[3] / 255) + overlay);
  }
}

void
mh_shade_with_reference_image(const MhShadingContext *context, const MhSurfaceSamples *samples,
                              uint32_t *pixels) {
  mh_shade_lit(context, samples, pixels);
  if (context->scene->reference_image && context->appearance.reference_opacity > 0)
    composite_reference_image(context, samples, pixels);
}

uint32_t
mh_compute_flat_colour(const MhScene *scene, float height, float water_level) {
  MhShadingContext context = mh_create_shading_context(scene, MH_UNBOUNDED);
  float origin = 0;
  float tree_line = (float)context.appearance.tree_line;
  MhSurfaceSamples samples = {
      .count = 1,
      .hits = {.kinds = &(MhHitKind){MH_HIT_SURFACE}, .x = &origin, .y = &origin, .z = &height},
      .bed_height = {height},
      .water_level = {water_level},
      .water_coverage = {water_level > height ? 1 : 0},
      .scree = {mh_linearstep(tree_line, mh_max((float)context.appearance.snow_line, tree_line + 1),
                              height)},
      .cover_noise = {0.5F}};
  if (scene->climate)
    samples.ground[0] =
        mh_estimate_ground_pixel(scene->climate, height, scene->appearance.style == MH_STYLE_ATLAS);
  for (int role = 0; role < MH_PALETTE_SIZE; role++)
    samples.palette[role][0] = scene->palette.colours[role];
  uint32_t pixel = 0;
  mh_shade_unlit(&context, &samples, &pixel);
  return pixel;
}

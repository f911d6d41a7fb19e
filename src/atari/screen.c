#include "atari/screen.h"

#include "atari/palette-quantiser.h"
#include "atari/view-1988.h"
#include "base/noise.h"
#include "raster/distance-transform.h"
#include "raster/pixel.h"

/* The low bits of a class pixel hold an index up to MH_CREATION_FIRST_BAND. The high bits hold the
 * relative height of land, or a flag for shallow water. */
static constexpr int CLASS_BITS = 8;
static constexpr uint32_t CLASS_MASK = 0xFF;
static constexpr int MAX_PACKED_HEIGHT = 0xFFFF;
static constexpr uint32_t SHALLOW_WATER = 1 << CLASS_BITS | MH_CREATION_WATER;

/* Distance from the shore in pixels within which water cycles, if the palette has other colours for
 * open sea. */
static constexpr float SURF_WIDTH = 9;

/* `relative_height` is in [0, 1] over all bands. */
static uint32_t
pack_land_class(float relative_height) {
  return MH_CREATION_FIRST_BAND | (uint32_t)(MAX_PACKED_HEIGHT * relative_height) << CLASS_BITS;
}

/* Omits rivers, which are narrower than a pixel and would appear as noise. */
static void
shade_classes(const MhShadingContext *context, const MhSurfaceSamples *samples, uint32_t *pixels) {
  MhRange land_range = mh_scene_get_land_range(context->scene);
  for (int i = 0; i < samples->count; i++) {
    MhHitKind kind = samples->hits.kinds[i];
    bool is_water = samples->bed_height[i] < samples->water_level[i];
    if (kind >= MH_HIT_LIT_WALL && !(is_water && samples->hits.z[i] > samples->bed_height[i]))
      pixels[i] = kind == MH_HIT_LIT_WALL ? MH_CREATION_FRONT_WALL : MH_CREATION_SIDE_WALL;
    else if (is_water)
      pixels[i] = samples->water_level[i] - samples->bed_height[i] <
                          0.05F * (land_range.max - land_range.min)
                      ? SHALLOW_WATER
                      : MH_CREATION_WATER;
    else
      pixels[i] =
          pack_land_class(mh_linearstep(land_range.min, land_range.max, samples->bed_height[i]));
  }
}

/* Creation!'s bands are two steps high and start at 0, but the first two are merged. */
static void
shade_classes_1988(const MhShadingContext *context, const MhSurfaceSamples *samples,
                   uint32_t *pixels) {
  constexpr float BAND_HEIGHT = 2 * MH_CREATION_HEIGHT_STEP;
  shade_classes(context, samples, pixels);
  for (int i = 0; i < samples->count; i++)
    if ((pixels[i] & CLASS_MASK) == MH_CREATION_FIRST_BAND) {
      /* Centres the height in its unit, so that rounding cannot change its band. */
      float height = (float)mh_creation_scale_height(context->scene, samples->bed_height[i]) + 0.5F;
      pixels[i] = pack_land_class(
          mh_linearstep(BAND_HEIGHT, (MH_CREATION_BAND_COUNT + 1) * BAND_HEIGHT, height));
    }
}

static bool
has_1988_layout(const MhCamera *camera, const MhAtariSettings *settings) {
  return settings->layout == MH_ATARI_LAYOUT_1988 && camera->kind != MH_VIEW_PERSPECTIVE;
}

static MhImage *
render_layout(const MhScene *scene, const MhCamera *camera, const MhAtariSettings *settings,
              const MhRenderOptions *options) {
  /* Creation! had no shading; its gaps would obscure that of a shaded image. */
  bool is_shaded = settings->palette_mode != MH_ATARI_PALETTE_CREATION;
  return has_1988_layout(camera, settings)
             ? mh_render_1988_view(scene, camera->kind == MH_VIEW_TOP, is_shaded, options)
             : mh_render_scene(scene, camera, options);
}

static void
set_unless_locked(MhAtariScreen *screen, const MhAtariSettings *settings, int index,
                  unsigned colour) {
  screen->palette[index] = (uint16_t)mh_value_or(settings->locked_colours[index], colour);
}

/* Assigns the usable indices to Creation!'s classes in order, and spreads the height bands over the
 * remainder. */
static void
apply_fixed_palette(MhAtariScreen *screen, const MhImage *classes,
                    const MhAtariSettings *settings) {
  int usable_indices[MH_ATARI_PALETTE_SIZE];
  int usable_count = mh_atari_settings_list_usable_indices(settings, usable_indices);
  int first_band = settings->cycle_water ? MH_CREATION_WATER : MH_CREATION_FIRST_BAND;
  int band_count = usable_count - first_band;
  g_assert(usable_count > first_band && usable_count <= MH_ATARI_PALETTE_SIZE);
  for (int i = 0; i < usable_count; i++) {
    int band =
        (int)lround((i - first_band) * (MH_CREATION_BAND_COUNT - 1.0) / MAX(band_count - 1, 1));
    set_unless_locked(screen, settings, usable_indices[i],
                      mh_creation_palette[i < first_band ? i : MH_CREATION_FIRST_BAND + band]);
  }
  g_autofree float *errors = g_new0(float, classes->width + 1);
  for (int y = 0; y < classes->height; y++)
    for (int x = 0; x < classes->width; x++) {
      uint32_t pixel_class = classes->pixels[y * classes->width + x] & CLASS_MASK;
      float band_position = (float)(classes->pixels[y * classes->width + x] >> CLASS_BITS) /
                            MAX_PACKED_HEIGHT * (float)band_count;
      band_position += settings->dither == MH_DITHER_ORDERED ? mh_get_bayer_threshold(x, y) - 0.5F
                       : settings->dither == MH_DITHER_ERROR_DIFFUSION
                           ? (errors[x] + errors[x + 1]) / 2
                           : 0;
      int band = CLAMP((int)band_position, 0, band_count - 1);
      errors[x + 1] = pixel_class < MH_CREATION_FIRST_BAND
                          ? 0
                          : mh_clamp(band_position - (float)band - 0.5F, -0.5F, 0.5F);
      int position = pixel_class < MH_CREATION_FIRST_BAND ? (int)pixel_class : first_band + band;
      screen->indices->pixels[y * classes->width + x] = (uint32_t)usable_indices[position];
    }
}

/* Overwrites `image`. Returns the mean colour of the cycled pixels. `wave_phases` may be nullptr.
 */
static uint32_t
apply_optimised_palette(MhAtariScreen *screen, MhImage *image, const MhImage *wave_phases,
                        const MhAtariSettings *settings) {
  int usable_indices[MH_ATARI_PALETTE_SIZE];
  MhAtariPalette palette = {.count =
                                mh_atari_settings_list_usable_indices(settings, usable_indices),
                            .is_ste = screen->is_ste};
  int pixel_count = image->width * image->height;
  bool has_background = false;
  for (int i = 0; i < pixel_count; i++)
    has_background |= image->pixels[i] == 0;
  for (int i = 0; i < palette.count; i++) {
    palette.is_locked[i] =
        !isnan(settings->locked_colours[usable_indices[i]]) || (i == 0 && has_background);
    palette.colours[i] = (uint16_t)mh_value_or(settings->locked_colours[usable_indices[i]], 0);
  }

  /* Index 0 is the background. Alpha is thresholded, because blended silhouette pixels would waste
   * a palette entry. */
  MhColour water_sum = {};
  for (int i = 0; i < pixel_count; i++) {
    MhColour colour = mh_colour_unpack(image->pixels[i]);
    bool is_cycled = wave_phases && wave_phases->pixels[i];
    water_sum += is_cycled ? colour : (MhColour){};
    image->pixels[i] =
        is_cycled || colour[3] < 127 ? 0 : mh_colour_pack(colour * (255 / colour[3]));
  }
  mh_atari_palette_optimise(&palette, image);
  g_autoptr(MhImage) palette_indices =
      mh_atari_palette_dither_image(&palette, image, settings->dither);
  for (int i = 0; i < palette.count; i++)
    screen->palette[usable_indices[i]] = palette.colours[i];
  for (int i = 0; i < pixel_count; i++)
    screen->indices->pixels[i] = (uint32_t)usable_indices[palette_indices->pixels[i]];
  return mh_colour_pack(water_sum * (255 / mh_max(water_sum[3], 1)));
}

/* Returns the 1-based cycle step of each cycled pixel, and 0 elsewhere. Wave fronts follow the
 * shore, with more noise further from it. */
static MhImage *
compute_wave_phases(const MhImage *classes, bool is_surf_only) {
  constexpr uint32_t WAVE_SEED = 0x3A7E;
  g_autoptr(MhGrid) shore_distances =
      mh_grid_new((MhGridGeometry){classes->width, classes->height, 1});
  for (int i = 0; i < classes->width * classes->height; i++) {
    int row = i / classes->width;
    shore_distances->samples[i] = (classes->pixels[i] & CLASS_MASK) == MH_CREATION_FIRST_BAND
                                      ? 0
                                      : (float)(classes->width + row);
  }
  mh_grid_apply_distance_transform(shore_distances);
  MhImage *wave_phases = mh_image_new(classes->width, classes->height);
  for (int y = 0, i = 0; y < classes->height; y++)
    for (int x = 0; x < classes->width; x++, i++) {
      float distance = shore_distances->samples[i];
      float phase =
          distance / 2 + mh_min(distance / 6, 2.5F) *
                             mh_sample_perlin_noise(WAVE_SEED, (float)x / 22, (float)y / 7);
      if (is_surf_only ? classes->pixels[i] == SHALLOW_WATER && 2 * phase < SURF_WIDTH
                       : (classes->pixels[i] & CLASS_MASK) == MH_CREATION_WATER)
        wave_phases->pixels[i] =
            (uint32_t)(MH_ATARI_CYCLE_LENGTH - (int)fabsf(phase) % MH_ATARI_CYCLE_LENGTH);
    }
  return wave_phases;
}

/* The cycle's colours are a wave trough, the base colour and a wave crest. */
static void
apply_colour_cycle(MhAtariScreen *screen, const MhImage *wave_phases, uint32_t water_colour) {
  uint32_t cycle_colours[MH_ATARI_CYCLE_LENGTH] = {mh_pixel_lerp(water_colour, 0x001C80, 72),
                                                   mh_pixel_lerp(water_colour, 0x0048FF, 24),
                                                   mh_pixel_lerp(water_colour, 0x90E8FF, 72)};
  for (int i = 0; i < MH_ATARI_CYCLE_LENGTH; i++)
    screen->palette[screen->cycle.first + i] =
        mh_pixel_to_atari_colour(cycle_colours[i], screen->is_ste);
  for (int i = 0; i < wave_phases->width * wave_phases->height; i++)
    if (wave_phases->pixels[i])
      screen->indices->pixels[i] = (uint32_t)screen->cycle.first + wave_phases->pixels[i] - 1;
}

MhAtariRenderPass
mh_render_atari_pass(const MhScene *scene, const MhCamera *camera, const MhAtariSettings *settings,
                     bool is_preemptible) {
  MhRenderOptions options = *MH_FINAL_RENDER_OPTIONS;
  options.is_preemptible = is_preemptible;
  MhShadeFunc shade_func = has_1988_layout(camera, settings) ? shade_classes_1988 : shade_classes;
  MhAtariRenderPass pass = {};
  if (settings->palette_mode != MH_ATARI_PALETTE_CREATION) {
    pass.image = render_layout(scene, camera, settings, &options);
    if (!pass.image)
      return pass;
  }
  pass.class_indices = render_layout(scene, camera, settings, MH_BASIC_RENDER_OPTIONS(shade_func));
  return pass;
}

MhAtariScreen
mh_atari_pass_quantise(MhAtariRenderPass *pass, const MhAtariSettings *settings) {
  g_autoptr(MhImage) classes = g_steal_pointer(&pass->class_indices);
  g_autoptr(MhImage) image = g_steal_pointer(&pass->image);
  if (!classes)
    return (MhAtariScreen){};
  MhAtariScreen screen = {.indices = mh_image_new(classes->width, classes->height),
                          .cycle = mh_atari_settings_find_cycle_range(settings),
                          .is_ste = settings->palette_mode == MH_ATARI_PALETTE_OPTIMISED_STE};
  /* Each reserved, unlocked entry gets a distinct grey, so that artwork later drawn with it is
   * visible. */
  for (int i = 0; i < MH_ATARI_PALETTE_SIZE; i++)
    set_unless_locked(&screen, settings, i, 0x111U * (unsigned)(i == 0 ? 0 : 7 - (15 - i) % 6));
  uint32_t water_colour = mh_atari_colour_to_pixel(mh_creation_palette[MH_CREATION_WATER], false);
  g_autoptr(MhImage) wave_phases =
      settings->cycle_water ? compute_wave_phases(classes, image != nullptr) : nullptr;
  if (image)
    water_colour = apply_optimised_palette(&screen, image, wave_phases, settings);
  else
    apply_fixed_palette(&screen, classes, settings);
  if (wave_phases)
    apply_colour_cycle(&screen, wave_phases, water_colour);
  return screen;
}

MhAtariScreen
mh_render_atari_screen(const MhScene *scene, const MhCamera *camera,
                       const MhAtariSettings *settings) {
  MhAtariRenderPass pass = mh_render_atari_pass(scene, camera, settings, false);
  return mh_atari_pass_quantise(&pass, settings);
}

void
mh_atari_screen_clear(MhAtariScreen *screen) {
  g_clear_pointer(&screen->indices, mh_image_free);
}

MhImage *
mh_atari_screen_dup_image(const MhAtariScreen *screen, int cycle_steps) {
  uint32_t colours[MH_ATARI_PALETTE_SIZE];
  for (int i = 0; i < MH_ATARI_PALETTE_SIZE; i++) {
    bool is_cycled = i >= screen->cycle.first && i < screen->cycle.end;
    colours[is_cycled ? screen->cycle.first +
                            (i - screen->cycle.first + cycle_steps) % MH_ATARI_CYCLE_LENGTH
                      : i] = mh_atari_colour_to_pixel(screen->palette[i], screen->is_ste);
  }
  MhImage *image = mh_image_new(screen->indices->width, screen->indices->height);
  for (int i = 0; i < image->width * image->height; i++)
    image->pixels[i] = colours[screen->indices->pixels[i]];
  return image;
}

/* The G-buffer of a pixel span: the scene's properties at each ray hit. */
#pragma once

#include "render/scene/hit-buffer.h"
#include "render/scene/scene.h"

/* Values that are constant over a span. */
typedef struct {
  const MhScene *scene;
  MhAppearance appearance; /* Resolved. */
  MhDirection sun_direction;
  const MhSceneLevel *level;
  float pixel_size; /* In m. */
  float ray_step;   /* Step length of an isometric ray in m. */
  float line_width; /* Of contour lines, in pixels. */
  bool is_aligned;  /* The hits are consecutive samples of `level`, so need no interpolation. */
  bool is_draft;
} MhShadingContext;

MhShadingContext mh_create_shading_context(const MhScene *scene, float pixel_size);

typedef struct {
  int count;
  MhHitBuffer hits;
  /* In m. */
  float bed_height[MH_MAX_SPAN_LENGTH], water_level[MH_MAX_SPAN_LENGTH];
  /* In m/m, multiplied by the scene's slope_gain. */
  float slope_x[MH_MAX_SPAN_LENGTH], slope_y[MH_MAX_SPAN_LENGTH];
  /* Change of bed_height across one pixel, in m. */
  float height_per_pixel[MH_MAX_SPAN_LENGTH];
  /* The rest are in [0, 1]. Fractional water coverage anti-aliases the shoreline. */
  float water_coverage[MH_MAX_SPAN_LENGTH], river_coverage[MH_MAX_SPAN_LENGTH];
  float sun_visibility[MH_MAX_SPAN_LENGTH], sky_view[MH_MAX_SPAN_LENGTH];
  /* Set only in the natural style. See land-cover.h and palette.h. */
  float rockiness[MH_MAX_SPAN_LENGTH], scree[MH_MAX_SPAN_LENGTH];
  float forest[MH_MAX_SPAN_LENGTH], cover_noise[MH_MAX_SPAN_LENGTH];
  uint32_t palette[MH_PALETTE_SIZE][MH_MAX_SPAN_LENGTH];
  uint32_t ground[MH_MAX_SPAN_LENGTH]; /* Set if the scene has a ground map. */
} MhSurfaceSamples;

/* Fills the arrays of `samples`, whose `count` and `hits` the caller has set. */
void mh_sample_surface(const MhShadingContext *context, MhSurfaceSamples *samples);

MH_INLINE bool
mh_surface_samples_have_water(const MhSurfaceSamples *samples) {
  float max_coverage = 0;
#pragma omp simd reduction(max : max_coverage)
  for (int i = 0; i < samples->count; i++)
    max_coverage = mh_max(samples->water_coverage[i] + samples->river_coverage[i], max_coverage);
  return max_coverage > 0;
}

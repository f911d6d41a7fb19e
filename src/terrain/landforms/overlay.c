#include "terrain/landforms/overlay.h"

#include "terrain/landforms/dunes.h"
#include "terrain/landforms/karst.h"

/* In height scales above the base level: the overlay thins out toward a shore, and on mountains. */
constexpr float SHORE_HEIGHT = 0.03F;
constexpr float SAND_SHORE_HEIGHT = 0.22F;
constexpr MhRange MOUNTAIN_HEIGHTS = {1.5F, 3.5F};

MH_VECTORISED static void
apply_overlay(const MhLandformParams *params, MhGrid *heights, bool is_removal) {
  if (params->dunes == 0 && params->karst == 0)
    return;
  g_autoptr(MhGrid) thicknesses = mh_grid_new_filled(heights->geometry, 0);
  mh_add_dunes(params, thicknesses);
  mh_add_karst_cones(params, thicknesses);
  float base_level = params->context->base_level;
  float scale = params->context->height_scale;
  float shore_height = (params->dunes > 0 ? SAND_SHORE_HEIGHT : SHORE_HEIGHT) * scale;
  float removal = is_removal ? 1 : 0;
  float *restrict output = heights->samples;
  const float *thickness = thicknesses->samples;
  size_t count = mh_grid_count_samples(heights);
#pragma omp simd
  for (size_t i = 0; i < count; i++) {
    float above_base = output[i] - base_level;
    float full =
        thickness[i] * mh_linearstep(MOUNTAIN_HEIGHTS.max * scale, MOUNTAIN_HEIGHTS.min * scale,
                                     above_base - removal * thickness[i]);
    output[i] +=
        (1 - 2 * removal) * full * mh_linearstep(0, shore_height + removal * full, above_base);
  }
}

void
mh_add_overlay(const MhLandformParams *params, MhGrid *heights) {
  apply_overlay(params, heights, false);
}

void
mh_remove_overlay(const MhLandformParams *params, MhGrid *heights) {
  apply_overlay(params, heights, true);
}

/* Finds the sea in a drawing or a colour map. docs/marks.md gives the rules. */
#pragma once

#include "terrain/mask/pixels.h"
#include "terrain/model/water-mask.h"

#define MH_MASK_ERROR (mh_mask_error_quark())

typedef enum {
  MH_MASK_ERROR_AMBIGUOUS, /* Classification needs a sea point. */
} MhMaskError;

GQuark mh_mask_error_quark(void);

/* `sea_points` lie within `image`. Sets `method`, and returns an image in which dark is sea: for
 * MH_MASK_BY_LIGHTNESS a copy of `image`, and otherwise one in black and white. */
[[nodiscard]] MhImage *mh_mask_classify(const MhImage *image, const MhPixelPosition *sea_points,
                                        int sea_point_count, MhMaskMethod *method, GError **error);

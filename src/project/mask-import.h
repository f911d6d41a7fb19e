/* Creates a water mask from an encoded image. */
#pragma once

#include "terrain/mask/classifier.h"

constexpr int MH_MAX_SEA_POINTS = 1000;

/* For the mask that a project stores, in which dark is always sea. */
[[nodiscard]] MhWaterMask *mh_water_mask_decode(GBytes *png, GError **error);

/* For a user's image in any format. `path`, unless nullptr, is recorded as an input file.
 * `sea_points` (nullable) holds pairs of doubles: x and y in pixels from the top left. Fails with
 * MH_MASK_ERROR_AMBIGUOUS if a sea point is required. */
[[nodiscard]] MhWaterMask *mh_water_mask_import(GBytes *contents, const char *path,
                                                const GArray *sea_points, GError **error);

/* Appends `hint` to the message of an MH_MASK_ERROR_AMBIGUOUS. */
void mh_water_mask_error_add_hint(GError **error, const char *hint);

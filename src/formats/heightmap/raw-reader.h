/* Samples with no header: .r16, .raw, .r32 and SRTM's .hgt. */
#pragma once

#include "formats/source/raster-source.h"

/* `sample_bytes` is 1, 2 or 4, or 0 if the file's name does not say. Whatever that and `options`
 * leave unspecified is chosen to give the lowest roughness, as terrain is smooth. */
[[nodiscard]] MhRasterSource *mh_decode_raw(GBytes *samples, int sample_bytes,
                                            const MhReadOptions *options, GError **error);

/* The position comes from the file's `name`. Without one, the raster is not georeferenced. */
[[nodiscard]] MhRasterSource *mh_decode_hgt(GBytes *samples, const char *name, GError **error);

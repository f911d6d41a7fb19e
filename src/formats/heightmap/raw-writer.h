/* Headerless samples: little-endian, north row first unless stated. */
#pragma once

#include "raster/image.h"

static_assert(G_BYTE_ORDER == G_LITTLE_ENDIAN);

/* Floats. Shares the grid's memory. */
GBytes *mh_encode_r32(const MhGrid *grid);

/* These map `range` to the full range of 16 or 8 bits. */
GBytes *mh_encode_r16(const MhGrid *grid, MhRange range);
GBytes *mh_encode_r8(const MhGrid *grid, MhRange range);

/* A byte for each of an image's palette indices. */
GBytes *mh_encode_indices(const MhImage *image);

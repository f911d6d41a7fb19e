/* Heights encoded in RGB images. */
#pragma once

#include "formats/source/raster-source.h"
#include "terrain/model/base-dem.h"

/* Converts a raster of colours to normalised values or heights, and returns its encoding, which is
 * detected from `sample` if `encoding` is automatic. A web map's tile is georeferenced if `path`
 * ends in its zoom, x and y, as 12/654/1583.png does. */
MhEncoding mh_rgb_apply_encoding(MhRasterSource *raster, const MhGrid *sample, MhEncoding encoding,
                                 const char *path);

/* Turns colours into the numbers that the raster's scale and offset then apply to. Grey takes the
 * channel at `channel_index`. */
void mh_rgb_unpack_values(MhEncoding encoding, int channel_index, float *values, size_t count);

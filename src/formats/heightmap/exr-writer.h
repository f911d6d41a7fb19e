/* OpenEXR heightmaps, in metres. */
#pragma once

#include "raster/grid.h"

/* The same 32-bit float in red, green and blue, as Godot's Terrain3D requires. */
[[nodiscard]] GBytes *mh_encode_exr(const MhGrid *heights, GError **error);

#pragma once

#include "terrain/model/spec.h"

/* Erases the marks and the mask's sea under `eraser` from `spec`, which must not be shared. Line
 * marks are split, and area marks get a hole. */
void mh_terrain_spec_erase_marks(MhTerrainSpec *spec, const MhMark *eraser);

#pragma once

#include "terrain/model/spec.h"

/* Returns a closed mark that fills the area around (x, y), in m, up to the area marks that
 * enclose it, with the settings of the one that forms most of the boundary. Returns nullptr if the
 * point is inside a mark or not enclosed. */
MhMark *mh_terrain_spec_create_fill_mark(const MhTerrainSpec *spec, double x, double y);

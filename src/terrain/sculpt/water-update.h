/* Lakes and rivers of sculpted terrain. */
#pragma once

#include "terrain/model/terrain.h"

/* Computes the water of `surface`, whose heights are those of `terrain` after sculpting. Sculpting
 * takes precedence, so the water adapts to the heights, which do not change. */
void mh_sculpt_update_water(const MhTerrain *terrain, MhSurface *surface);

#pragma once

#include "terrain/model/terrain.h"

/* Checks the guarantees of docs/marks.md from the heights alone, without the generator's geometry
 * code. Returns a description of the first violation, or nullptr. Supports only open marks without
 * pressure, and a sea level of 0. */
char *find_violated_constraint(const MhTerrainSpec *spec, const MhGrid *heights);

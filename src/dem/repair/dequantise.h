#pragma once

#include "raster/grid.h"

/* Smooths heights that were quantised to `step` metres, changing none by more than half a step.
 * Preserves NaN, and the height 0, which may be sea. */
void mh_dequantise_heights(MhGrid *grid, float step);

/* Evaluates a step of the generator once for each spec that has weight in a window, the map's or a
 * region's, and blends the results. */
#pragma once

#include "terrain/context/build-context.h"

/* Returns heights that cover at least `window` of the level, or nullptr if cancelled. `context` has
 * the spec to evaluate. */
typedef MhGrid *(*MhWindowFunc)(const MhBuildContext *context, MhGridWindow window,
                                const void *user_data);

/* Returns the weighted mean of the results of `func` in `window` of `level`, or nullptr if
 * cancelled. It ignores the regions whose first level is not below `level`. */
MhGrid *mh_blend_over_regions(const MhBuildContext *context, int level, MhGridWindow window,
                              MhWindowFunc func, const void *user_data);

/* Adds `cell_count` samples on each side. */
MH_INLINE MhGridWindow
mh_grid_window_dilate(MhGridWindow window, int cell_count) {
  return (MhGridWindow){window.column - cell_count, window.row - cell_count,
                        window.end_column + cell_count, window.end_row + cell_count};
}

/* The steps that generate one level, for every method. */
#pragma once

#include "terrain/context/build-context.h"

/* A window with fewer columns or rows has no interior samples, and is skipped. */
constexpr int MH_MIN_WINDOW_SIZE = 3;

/* Returns the heights of MH_FIRST_LEVEL, without marks. */
MhGrid *mh_generate_first_level(const MhBuildContext *context);

/* Returns `window` of `level`, given `coarse`, the whole previous level; nullptr if cancelled. */
MhGrid *mh_refine_level(const MhBuildContext *context, const MhGrid *coarse, int level,
                        MhGridWindow window);

/* mh_refine_level() for the whole map. */
MhGrid *mh_refine_whole_level(const MhBuildContext *context, const MhGrid *coarse, int level);

/* Within `window`, applies the shapes of the features whose first level is `level`. If
 * `only_feature` is not nullptr, the others are skipped. */
void mh_apply_mark_shapes(const MhBuildContext *context, const MhFeature *only_feature,
                          MhGrid *heights, int level, MhGridWindow window);

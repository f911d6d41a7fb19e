/* Levels in the character of the spec's exemplar. docs/exemplars.md outlines the method. */
#pragma once

#include "terrain/context/build-context.h"

/* Gives `heights`, the first level of the eroded method, the exemplar's heights and landforms. */
void mh_apply_exemplar_to_first_level(const MhBuildContext *context, MhGrid *heights);

/* Whether the exemplar has landforms at the cell size of `level`. */
bool mh_exemplar_supplies_level(const MhBuildContext *context, int level);

/* Returns the heights in `geometry`, a window of such a `level`, given `coarse`, the whole previous
 * level. They do not depend on the window, and are incomplete if `context` is cancelled. */
MhGrid *mh_refine_exemplar_level(const MhBuildContext *context, const MhGrid *coarse, int level,
                                 MhGridGeometry geometry);

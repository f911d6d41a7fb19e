/* Keeps the view stable during an edit. A coarse level alone would blur the whole map, so a preview
 * shows it only around the marks that have changed. */
#pragma once

#include "terrain/context/build-context.h"
#include "terrain/model/terrain.h"

/* Returns `previous` blended with `coarse` where their marks differ. Returns `coarse` itself if
 * `previous` is nullptr, is no finer, or differs in more than marks. `context` is that of `coarse`.
 */
MhTerrain *mh_blend_preview(const MhBuildContext *context, const MhTerrain *coarse,
                            const MhTerrain *previous);

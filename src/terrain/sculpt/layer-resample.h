/* Resampling of the sculpt layer. Each function accepts and returns nullptr for an empty layer. */
#pragma once

#include "terrain/model/spec.h"
#include "terrain/sculpt/layer.h"

/* Returns `layer` at the resolution of `geometry`. */
MhSculptLayer *mh_sculpt_layer_resample(const MhSculptLayer *layer, const MhGridGeometry *geometry);

/* Returns `layer`, which covers the map of `old_spec`, after `transform` onto that of `new_spec`.
 */
MhSculptLayer *mh_sculpt_layer_transform(const MhSculptLayer *layer, const MhTerrainSpec *old_spec,
                                         MhMapTransform transform, const MhTerrainSpec *new_spec);

/* Holds the last result of mh_sculpt_layer_resample(), for previews that show the same layer many
 * times a second. Reference-counted and thread-safe. */
typedef struct MhSculptCache MhSculptCache;

MhSculptCache *mh_sculpt_cache_new(void);
MhSculptCache *mh_sculpt_cache_ref(MhSculptCache *cache);
void mh_sculpt_cache_unref(MhSculptCache *cache);
MhSculptLayer *mh_sculpt_cache_resample_layer(MhSculptCache *cache, const MhSculptLayer *layer,
                                              const MhGridGeometry *geometry);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhSculptCache, mh_sculpt_cache_unref)

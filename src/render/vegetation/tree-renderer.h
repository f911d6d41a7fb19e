/* Draws the trees of one image. They are regenerated for each band and composited back to front in
 * depth slices, so memory use is independent of the tree count. */
#pragma once

#include "render/shading/atmosphere.h"
#include "render/shading/render-options.h"

typedef struct MhTreeRenderer MhTreeRenderer;

/* Returns nullptr if no tree is large enough to be visible, or if the render was stopped. */
MhTreeRenderer *mh_tree_renderer_new(const MhScene *scene, const MhProjection *projection,
                                     const MhRenderOptions *options);
void mh_tree_renderer_free(MhTreeRenderer *renderer);

/* Writes `hits->tree_shadow` for `window`. */
void mh_tree_renderer_cast_shadows(const MhTreeRenderer *renderer, MhGridWindow window,
                                   const MhHitBuffer *hits);

/* Composites trees over the shaded `pixels` of `window`. Overwrites `hits->tree_shadow`, which
 * serves as the depth buffer. `atmosphere` may be nullptr. */
void mh_tree_renderer_draw_trees(const MhTreeRenderer *renderer, const MhAtmosphere *atmosphere,
                                 MhGridWindow window, const MhHitBuffer *hits, uint32_t *pixels);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhTreeRenderer, mh_tree_renderer_free)

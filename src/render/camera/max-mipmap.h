/* A pyramid of maximum heights, with which rays skip empty space (Tevs, Ihrke and Seidel 2008). */
#pragma once

#include "render/scene/scene.h"

typedef struct {
  /* Upper bound in m of the terrain and water in each cell of each scene level but level 0. */
  MhGrid *levels[MH_MAX_SCENE_LEVELS];
} MhMaxMipmap;

MhMaxMipmap *mh_max_mipmap_new(const MhScene *scene);
void mh_max_mipmap_free(MhMaxMipmap *max_mipmap);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhMaxMipmap, mh_max_mipmap_free)

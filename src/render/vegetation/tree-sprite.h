/* Mipmapped tree sprites, each for one view direction and sun direction. */
#pragma once

#include "render/camera/projection.h"
#include "render/vegetation/tree-scatter.h"

static constexpr int MH_SPRITE_LEVEL_COUNT = 7;

/* The side of a sprite in tree heights. Its centre is at half the tree's height. */
static constexpr float MH_SPRITE_EXTENT = 1.25F;

/* Bit offsets of a sprite's channels, which are premultiplied by alpha. */
static constexpr int MH_SHIFT_SUNLIT = 16;
static constexpr int MH_SHIFT_SKYLIT = 8;
static constexpr int MH_SHIFT_BARK = 0;

typedef struct {
  MhImage *levels[MH_SPRITE_LEVEL_COUNT]; /* Each has half the resolution of the previous one. */
} MhSprite;

/* The ellipsoid that approximates the foliage of an MhTreeKind, in tree heights. */
typedef struct {
  float centre_height, radius, half_height;
  float taper; /* From 0 for an ellipsoid to 1 for a cone. */
} MhCrown;

extern const MhCrown mh_crowns[MH_TREE_KIND_COUNT];

/* Uses only the orientation of `projection`. */
MhSprite mh_render_tree_sprite(MhTreeKind kind, int variant, const MhProjection *projection,
                               MhDirection sun_direction);
void mh_sprite_clear(MhSprite *sprite);

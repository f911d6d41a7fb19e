/* The working grid of Creation!, with 160 cells along the longer side, and its two views. */
#pragma once

#include "render/renderer.h"
#include "settings/atari-palette.h"

/* In Creation!'s height units: the highest point, and the vertical step of a view or an object. */
static constexpr int MH_CREATION_MAX_HEIGHT = 300;
static constexpr int MH_CREATION_HEIGHT_STEP = 12;

static constexpr int MH_CREATION_CELL_COUNT = 160;

typedef struct {
  float x, y; /* The sampled map position in m. */
  int z;      /* Height of the terrain or water surface, in steps from 0 to 25. */
  bool is_water;
} MhCreationCell;

/* Returns the geometry of the working grid. */
MhGridGeometry mh_creation_compute_geometry(const MhScene *scene);

/* Indices start at the south-west corner, as in a Peerless file. */
MhCreationCell mh_creation_sample_cell(const MhScene *scene, int column, int row_from_south);

/* Converts `height` from m to Creation!'s height units, truncating. */
int mh_creation_scale_height(const MhScene *scene, float height);

/* Returns a 320 × 200 image. A map that is not square leaves the rest of the square empty.
 * Creation! drew one pixel per cell, which leaves gaps on steep slopes in the isometric view unless
 * `fills_gaps` is set. */
MhImage *mh_render_1988_view(const MhScene *scene, bool is_top, bool fills_gaps,
                             const MhRenderOptions *options);

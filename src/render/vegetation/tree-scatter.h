/* Tree placement. Trees are not stored: each is derived from a hash of its point on a jittered
 * lattice, and they are generated one scatter cell at a time. */
#pragma once

#include "render/scene/surface-samples.h"

/* Lattice points along each side of a scatter cell. */
static constexpr int MH_SCATTER_CELL_SIZE = 16;
static constexpr int MH_TREE_VARIANT_COUNT = 3;

typedef struct {
  float x, y, z;           /* Base of the trunk, in m. */
  float height;            /* In m. */
  float sun_visibility;    /* In [0, 1]; considers the terrain only. */
  float foliage_tint;      /* In [0, 1]. */
  float snow_cover;        /* In [0, 1]. */
  uint32_t foliage_colour; /* 0xRRGGBB */
  MhTreeKind kind;
  int variant;
} MhTree;

extern const char *const mh_tree_kind_names[MH_TREE_KIND_COUNT];

typedef struct {
  MhShadingContext context;
  float spacing; /* Between lattice points, in m. */
  int cell_columns, cell_rows;
} MhTreeScatter;

/* The result has no cells unless the scene's style is natural. */
MhTreeScatter mh_create_tree_scatter(const MhScene *scene);

/* `cell_index` is row-major from the north-west. Returns the number of trees written. */
int mh_tree_scatter_generate_cell(const MhTreeScatter *scatter, int cell_index,
                                  MhTree trees[MH_MAX_SPAN_LENGTH]);

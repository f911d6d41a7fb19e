/* Error bounds for ROAM (Duchaineau et al. 1997, "ROAMing terrain"): a square grid stretched over
 * the map, in which each node is the centre of a diamond of two triangles. */
#pragma once

#include "raster/grid.h"

typedef struct {
  int x, y;
} MhRoamNode;

typedef struct {
  float z;      /* In m, with vertical exaggeration. */
  float error;  /* Upper bound in m on the error of the unsplit diamond. */
  float radius; /* Of a sphere about the node that bounds the diamond and its descendants, in m. */
} MhRoamDiamond;

typedef struct {
  int cell_count;                 /* Per side; a power of two. */
  float cell_size_x, cell_size_y; /* In m. */
  MhRoamDiamond *diamonds;        /* Row-major, from the north. */
} MhRoamErrors;

MhRoamErrors *mh_roam_errors_new(const MhGrid *heights, int cell_count, float exaggeration);
void mh_roam_errors_free(MhRoamErrors *errors);

/* Returns half the size of the node's diamond, in cells. */
MH_INLINE int
mh_roam_node_get_half_size(MhRoamNode node) {
  return (node.x | node.y) & -(node.x | node.y);
}

MH_INLINE bool
mh_roam_node_is_square_centre(MhRoamNode node) {
  return (node.x & node.y & mh_roam_node_get_half_size(node)) != 0;
}

/* Returns the vector from `node` to one end of the edge that it splits. Rotated by 90° in either
 * direction, it points to the two parents. */
MH_INLINE MhRoamNode
mh_roam_node_get_axis(MhRoamNode node) {
  int half_size = mh_roam_node_get_half_size(node);
  if (mh_roam_node_is_square_centre(node))
    return (MhRoamNode){half_size, (node.x + node.y) & 2 * half_size ? half_size : -half_size};
  return (MhRoamNode){node.x & half_size, node.y & half_size};
}

/* Returns child 0 to 3. It may be outside the grid, or `node` itself at the finest level. */
MH_INLINE MhRoamNode
mh_roam_node_get_child(MhRoamNode node, int child_index) {
  MhRoamNode axis = mh_roam_node_get_axis(node);
  MhRoamNode step = {(axis.x - axis.y) / 2, (axis.x + axis.y) / 2};
  step = child_index & 1 ? (MhRoamNode){-step.y, step.x} : step;
  return child_index & 2 ? (MhRoamNode){node.x - step.x, node.y - step.y}
                         : (MhRoamNode){node.x + step.x, node.y + step.y};
}

/* Returns -1 outside the grid. */
MH_INLINE int
mh_roam_node_get_index(MhRoamNode node, int cell_count) {
  return (unsigned)node.x <= (unsigned)cell_count && (unsigned)node.y <= (unsigned)cell_count
             ? node.y * (cell_count + 1) + node.x
             : -1;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhRoamErrors, mh_roam_errors_free)

/* Boundary tracing by crack following: a walk along the edges between the samples whose values lie
 * in a range and all others. The region is 4-connected, and ends at the edge of the grid. */
#pragma once

#include "raster/grid.h"

typedef struct {
  int column, row;
} MhSamplePosition;

/* The edge between two adjacent samples. The walk keeps `inside` on its right. */
typedef struct {
  MhSamplePosition inside, outside;
} MhBoundaryEdge;

/* Returns the edge on the west side of a sample whose west neighbour is outside the region. */
MH_INLINE MhBoundaryEdge
mh_boundary_edge_from_west_side(int column, int row) {
  return (MhBoundaryEdge){{column, row}, {column - 1, row}};
}

MH_INLINE bool
mh_boundary_edge_equal(MhBoundaryEdge a, MhBoundaryEdge b) {
  return a.inside.column == b.inside.column && a.inside.row == b.inside.row &&
         a.outside.column == b.outside.column && a.outside.row == b.outside.row;
}

/* Returns the unit step along `edge`. */
MH_INLINE MhSamplePosition
mh_boundary_edge_get_direction(MhBoundaryEdge edge) {
  return (MhSamplePosition){edge.inside.row - edge.outside.row,
                            edge.outside.column - edge.inside.column};
}

/* Returns the sample whose north-west corner is the end point of `edge`. */
MH_INLINE MhSamplePosition
mh_boundary_edge_get_end_corner(MhBoundaryEdge edge) {
  MhSamplePosition step = mh_boundary_edge_get_direction(edge);
  return (MhSamplePosition){(edge.inside.column + edge.outside.column + step.column + 1) / 2,
                            (edge.inside.row + edge.outside.row + step.row + 1) / 2};
}

MH_INLINE bool
mh_grid_is_sample_in_range(const MhGrid *grid, MhSamplePosition position, MhRange range) {
  if (!mh_grid_geometry_contains_sample(&grid->geometry, position.column, position.row))
    return false;
  float value = mh_grid_get_row(grid, position.row)[position.column];
  return value >= range.min && value <= range.max;
}

/* Returns the edge that follows `edge` around the samples of `grid` in the inclusive `range`. */
MH_INLINE MhBoundaryEdge
mh_boundary_edge_get_next(MhBoundaryEdge edge, const MhGrid *grid, MhRange range) {
  MhSamplePosition step = mh_boundary_edge_get_direction(edge);
  MhSamplePosition right = {edge.inside.column + step.column, edge.inside.row + step.row};
  MhSamplePosition left = {edge.outside.column + step.column, edge.outside.row + step.row};
  if (!mh_grid_is_sample_in_range(grid, right, range))
    return (MhBoundaryEdge){edge.inside, right};
  if (mh_grid_is_sample_in_range(grid, left, range))
    return (MhBoundaryEdge){left, edge.outside};
  return (MhBoundaryEdge){right, left};
}

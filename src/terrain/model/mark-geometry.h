/* The centre line of a mark, and distance queries on it. Distances are "in radii": divided by the
 * local radius, so 1 at the edge of the mark, and 0 inside a closed one. */
#pragma once

#include "raster/disc.h"
#include "terrain/model/mark.h"

constexpr int MH_MARK_TILE_SIZE = 32;
constexpr int MH_MARK_TILE_SAMPLE_COUNT = MH_MARK_TILE_SIZE * MH_MARK_TILE_SIZE;

typedef struct {
  MhDisc disc;
  float normal_x, normal_y; /* Unit normal of the centre line. */
} MhPathSample;

typedef struct {
  float min_x, min_y, max_x, max_y; /* Of the centre line, in m. */
  float max_radius;
} MhMarkBounds;

typedef struct {
  MhDisc *vertices; /* At least two; a single point is repeated. */
  int vertex_count;
  bool is_closed;
  float length; /* In m. */
  MhMarkBounds bounds;
  MhMarkBounds *chunk_bounds; /* Of each group of segments, to speed up queries. */
  GPtrArray *holes;           /* MhMarkGeometry, subtracted from it; or nullptr. */
} MhMarkGeometry;

/* Simplifies the points of `mark`, and clamps their radii to at least `min_radius` m. */
MhMarkGeometry *mh_mark_geometry_new(const MhMark *mark, float min_radius);
void mh_mark_geometry_free(MhMarkGeometry *geometry);

/* Returns MhPathSample from end to end, about `spacing` radii apart. */
GArray *mh_mark_geometry_sample_path(const MhMarkGeometry *geometry, float spacing);

/* A lower bound in m on the distance between the centre lines; negative if they may cross. */
float mh_mark_geometry_estimate_gap(const MhMarkGeometry *a, const MhMarkGeometry *b);

/* The distance in radii from (x, y), in m. Above `max_distance` it is only some larger value. */
float mh_mark_geometry_get_distance(const MhMarkGeometry *geometry, float x, float y,
                                    float max_distance);

/* A window that contains every sample within `max_distance` radii. */
MhGridWindow mh_mark_geometry_get_window(const MhMarkGeometry *geometry,
                                         const MhGridGeometry *grid_geometry, float max_distance);

/* Computes the distances in radii for the tile whose first sample is (column, row). May return
 * false instead if none is within `max_distance`. */
bool mh_mark_geometry_measure_tile(const MhMarkGeometry *geometry,
                                   const MhGridGeometry *grid_geometry, int column, int row,
                                   float max_distance, float distances[MH_MARK_TILE_SAMPLE_COUNT]);

/* Up to MH_MARK_TILE_SIZE samples of a row. */
typedef struct {
  int column, row, count;
  const float *normalised_distances;
} MhCellSpan;

typedef void (*MhCellSpanFunc)(const MhCellSpan *span, void *user_data);

/* Calls `func` for spans that cover every sample within `max_distance` radii, and some beyond. */
void mh_mark_geometry_foreach_span(const MhMarkGeometry *geometry,
                                   const MhGridGeometry *grid_geometry, float max_distance,
                                   MhCellSpanFunc func, void *user_data);

typedef struct {
  int index;  /* In the grid. */
  float x, y; /* In m. */
  float normalised_distance;
} MhCellSample;

typedef void (*MhCellSampleFunc)(const MhCellSample *cell, void *user_data);

/* Calls `func` for each sample within `max_distance` radii. */
void mh_mark_geometry_foreach_cell(const MhMarkGeometry *geometry,
                                   const MhGridGeometry *grid_geometry, float max_distance,
                                   MhCellSampleFunc func, void *user_data);

/* Sets the samples of `grid` within `max_distance` radii to `value`. */
void mh_mark_geometry_fill_grid(const MhMarkGeometry *geometry, MhGrid *grid, float max_distance,
                                float value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhMarkGeometry, mh_mark_geometry_free)

/* Positions outside the grid count as below every level, so that every boundary is a ring. */
#include "raster/contour.h"

#include "raster/boundary.h"

constexpr float SIMPLIFICATION_TOLERANCE_CELLS = 0.2F;

typedef struct {
  const MhGrid *grid;
  float level;
  bool close_at_edge;
  GArray *polylines, *points;
  guint8 *visited_bits; /* One for each sample, set when its west edge has been traced. */
} ContourTracer;

static void
flush_polyline(ContourTracer *tracer) {
  mh_polyline_array_add_simplified(
      tracer->polylines, (const MhPoint *)tracer->points->data, (int)tracer->points->len,
      tracer->level, SIMPLIFICATION_TOLERANCE_CELLS * (float)tracer->grid->geometry.cell_size);
  g_array_set_size(tracer->points, 0);
}

/* Appends the point between the two samples of `edge` at which the grid equals the level. */
static void
add_crossing(ContourTracer *tracer, MhBoundaryEdge edge) {
  const MhGrid *grid = tracer->grid;
  const MhGridGeometry *geometry = &grid->geometry;
  MhSamplePosition inside = edge.inside;
  MhSamplePosition outside = edge.outside;
  size_t index = (size_t)inside.row * (size_t)geometry->column_count + (size_t)inside.column;
  tracer->visited_bits[index / 8] |= (guint8)((outside.column < inside.column) << index % 8);
  bool is_on_grid = mh_grid_geometry_contains_sample(geometry, outside.column, outside.row);
  if (!tracer->close_at_edge && !is_on_grid) {
    flush_polyline(tracer);
    return;
  }
  float inside_value = grid->samples[index];
  float outside_value = is_on_grid ? mh_grid_get_row(grid, outside.row)[outside.column] : -INFINITY;
  float offset =
      (float)geometry->cell_size * (inside_value - tracer->level) / (inside_value - outside_value);
  MhPoint point = {mh_grid_geometry_get_x(geometry, inside.column) +
                       offset * (float)(outside.column - inside.column),
                   mh_grid_geometry_get_y(geometry, inside.row) +
                       offset * (float)(outside.row - inside.row)};
  g_array_append_val(tracer->points, point);
}

static void
trace_ring(ContourTracer *tracer, MhBoundaryEdge start) {
  MhRange above_level = {nextafterf(tracer->level, INFINITY), INFINITY};
  MhBoundaryEdge edge = start;
  add_crossing(tracer, edge);
  do {
    edge = mh_boundary_edge_get_next(edge, tracer->grid, above_level);
    add_crossing(tracer, edge);
  } while (!mh_boundary_edge_equal(edge, start));
  flush_polyline(tracer);
}

void
mh_extract_contours(GArray *polylines, const MhGrid *grid, float level, bool close_at_edge) {
  g_autoptr(GArray) points = g_array_new(false, false, sizeof(MhPoint));
  g_autofree guint8 *visited_bits = g_malloc0(mh_grid_count_samples(grid) / 8 + 1);
  ContourTracer tracer = {.grid = grid,
                          .level = level,
                          .close_at_edge = close_at_edge,
                          .polylines = polylines,
                          .points = points,
                          .visited_bits = visited_bits};
  size_t index = 0;
  for (int row = 0; row < grid->geometry.row_count; row++) {
    bool is_west_above = false;
    for (int column = 0; column < grid->geometry.column_count; column++, index++) {
      bool is_above = grid->samples[index] > level;
      if (is_above && !is_west_above && !(visited_bits[index / 8] >> index % 8 & 1))
        trace_ring(&tracer, mh_boundary_edge_from_west_side(column, row));
      is_west_above = is_above;
    }
  }
}

#include "terrain/edit/mark-fill.h"

#include "raster/boundary.h"
#include "raster/connected-components.h"
#include "terrain/model/limits.h"
#include "terrain/model/mark-geometry.h"

/* Of the grid on which the outline is traced. */
constexpr int RESOLUTION = 513;

/* Distance in radii within which a mark bounds a fill. The fill overlaps the rest, without a seam.
 */
constexpr float BOUNDARY_RADIUS = 0.6F;

constexpr float NO_MARK = -1;

/* A component at the map's edge counts as enclosed up to this fraction of the unmarked area. */
constexpr double MAX_EDGE_COMPONENT_FRACTION = 2.0 / 3;

enum { OUTSIDE, INSIDE, HOLE };

/* Returns the index of the last area mark at each sample, or NO_MARK. It uses either the regions or
 * the other marks, from `first_index` on. */
static MhGrid *
rasterise_mark_indices(const MhTerrainSpec *spec, bool uses_regions, guint first_index) {
  MhGrid *mark_indices = mh_grid_new_filled(
      mh_grid_geometry_from_extent(spec->extent_x, spec->extent_y, RESOLUTION), NO_MARK);
  for (guint i = first_index; i < spec->marks->len; i++) {
    const MhMark *mark = spec->marks->pdata[i];
    if (mark->mark_class->geometry_type != MH_MARK_GEOMETRY_AREA ||
        mark->mark_class->is_region != uses_regions)
      continue;
    g_autoptr(MhMarkGeometry) geometry =
        mh_mark_geometry_new(mark, (float)mark_indices->geometry.cell_size / BOUNDARY_RADIUS);
    mh_mark_geometry_fill_grid(geometry, mark_indices, BOUNDARY_RADIUS, (float)i);
  }
  return mark_indices;
}

/* Returns the mark that forms most of the outer boundary of `component`, where `labels` is OUTSIDE.
 */
static const MhMark *
find_boundary_mark(const MhTerrainSpec *spec, const MhGrid *mark_indices, const MhGrid *labels,
                   const MhComponent *component) {
  g_autofree int *votes = g_new0(int, spec->marks->len + 1);
  int best_index = -1;
  for (const MhRowRun *run = component->runs; run < component->runs + component->run_count; run++)
    for (int row = MAX(run->row - 1, 0); row < MIN(run->row + 2, mark_indices->geometry.row_count);
         row++)
      for (int i = MAX(run->column - 1, 0);
           i < MIN(run->end_column + 1, mark_indices->geometry.column_count); i++) {
        int mark_index = (int)mh_grid_get_row(mark_indices, row)[i];
        if (mark_index >= 0 && mh_grid_get_row(labels, row)[i] == OUTSIDE &&
            ++votes[mark_index] > (best_index < 0 ? 0 : votes[best_index]))
          best_index = mark_index;
      }
  return best_index < 0 ? nullptr : spec->marks->pdata[best_index];
}

/* Returns a closed copy of `source` that follows the boundary of `component` clockwise. */
static MhMark *
trace_outline(const MhGrid *labels, const MhComponent *component, const MhMark *source) {
  constexpr int EDGES_PER_POINT = 4;
  const MhRowRun *first_run = component->runs;
  float label = mh_grid_get_row(labels, first_run->row)[first_run->column];
  double cell_size = labels->geometry.cell_size;
  g_autoptr(GArray) points = g_array_new(false, false, sizeof(MhMarkPoint));
  MhBoundaryEdge start = mh_boundary_edge_from_west_side(first_run->column, first_run->row);
  MhBoundaryEdge edge = start;
  for (int i = 0; i == 0 || !mh_boundary_edge_equal(edge, start); i++) {
    MhSamplePosition corner = mh_boundary_edge_get_end_corner(edge);
    MhMarkPoint point = {(corner.column - 0.5) * cell_size, (corner.row - 0.5) * cell_size, 1};
    if (i % EDGES_PER_POINT == 0 && points->len < MH_MAX_POINT_COUNT)
      g_array_append_val(points, point);
    edge = mh_boundary_edge_get_next(edge, labels, (MhRange){label, label});
  }
  MhMark *mark =
      mh_mark_copy_with_points(source, (const MhMarkPoint *)points->data, (int)points->len);
  g_ptr_array_set_size(mark->holes, 0);
  mark->is_closed = true;
  mark->is_under_mask = false;
  return mark;
}

/* The map's edge may complete an outline, as for a bay, but cannot be most of it. */
static bool
is_enclosed(const MhComponents *components, const MhComponent *component,
            const MhGridGeometry *grid_geometry) {
  int edge_count = (component->bounds.column == 0) + (component->bounds.row == 0) +
                   (component->bounds.end_column == grid_geometry->column_count) +
                   (component->bounds.end_row == grid_geometry->row_count);
  size_t unmarked_count = 0;
  for (int i = 0; i < components->count; i++)
    unmarked_count += components->items[i].sample_count;
  return edge_count == 0 ||
         (edge_count < 4 &&
          (double)component->sample_count <= MAX_EDGE_COMPONENT_FRACTION * (double)unmarked_count);
}

static MhMark *
create_fill(const MhTerrainSpec *spec, const MhGrid *mark_indices, const MhComponent *component) {
  g_autoptr(MhGrid) labels = mh_grid_new_filled(mark_indices->geometry, OUTSIDE);
  mh_component_fill_samples(component, labels, INSIDE);
  /* Areas that the component surrounds, such as islands, become holes. */
  g_autoptr(MhComponents) outside_components =
      mh_grid_find_components(labels, (MhRange){OUTSIDE, OUTSIDE});
  g_autoptr(GPtrArray) holes = g_ptr_array_new();
  for (MhComponent *other = outside_components->items;
       other < outside_components->items + outside_components->count; other++)
    if (mh_component_count_boundary_samples(other, &labels->geometry) == 0) {
      mh_component_fill_samples(other, labels, HOLE);
      g_ptr_array_add(holes, other);
    }
  const MhMark *boundary_mark = find_boundary_mark(spec, mark_indices, labels, component);
  MhMark *fill = boundary_mark ? trace_outline(labels, component, boundary_mark) : nullptr;
  for (guint i = 0; fill && i < holes->len; i++) {
    MhMark *hole = trace_outline(labels, holes->pdata[i], fill);
    hole->radius = labels->geometry.cell_size;
    g_ptr_array_add(fill->holes, hole);
  }
  return fill;
}

/* Sets `sample_count` to the size of the enclosed area, if there is one. */
static MhMark *
fill_enclosed_area(const MhTerrainSpec *spec, const MhGrid *mark_indices, double x, double y,
                   size_t *sample_count) {
  g_autoptr(MhComponents) components =
      mh_grid_find_components(mark_indices, (MhRange){NO_MARK, NO_MARK});
  int index = mh_grid_geometry_find_nearest_index(&mark_indices->geometry, (float)x, (float)y);
  for (const MhComponent *component = components->items;
       component < components->items + components->count; component++)
    if (mh_component_contains_sample(component, index % mark_indices->geometry.column_count,
                                     index / mark_indices->geometry.column_count) &&
        is_enclosed(components, component, &mark_indices->geometry)) {
      *sample_count = component->sample_count;
      return create_fill(spec, mark_indices, component);
    }
  return nullptr;
}

MhMark *
mh_terrain_spec_create_fill_mark(const MhTerrainSpec *spec, double x, double y) {
  /* A region lies under other marks and later regions, so it does not bound their outlines. */
  g_autoptr(MhGrid) mark_indices = rasterise_mark_indices(spec, false, 0);
  g_autoptr(MhGrid) all_region_indices = rasterise_mark_indices(spec, true, 0);
  int index = mh_grid_geometry_find_nearest_index(&mark_indices->geometry, (float)x, (float)y);
  g_autoptr(MhGrid) region_indices =
      rasterise_mark_indices(spec, true, (guint)(all_region_indices->samples[index] + 1));
  size_t mark_area = 0;
  size_t region_area = 0;
  g_autoptr(MhMark) mark_fill = fill_enclosed_area(spec, mark_indices, x, y, &mark_area);
  g_autoptr(MhMark) region_fill = fill_enclosed_area(spec, region_indices, x, y, &region_area);
  return mark_fill && (!region_fill || mark_area <= region_area) ? g_steal_pointer(&mark_fill)
                                                                 : g_steal_pointer(&region_fill);
}

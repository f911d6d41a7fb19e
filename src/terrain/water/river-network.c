#include "terrain/water/river-network.h"

#include "hydrology/flow-accumulation.h"
#include "raster/filter.h"
#include "raster/polyline.h"
#include "raster/resample.h"
#include "raster/segment.h"
#include "terrain/context/region-blend.h"
#include "terrain/water/depression-breaching.h"

/* River width over the square root of the drainage area (Leopold and Maddock 1953). It is
 * exaggerated, as on any map. */
constexpr float WIDTH_COEFFICIENT = 0.0042F;

/* In m. A smaller rise comes from rounding in flow routing, and is not a dam. */
constexpr float MIN_DAM_HEIGHT = 0.02F;

/* Returns the position in cells, averaged with the next two receivers to smooth the D8 staircase.
 */
static MhPoint
get_smoothed_position(const MhFlowGraph *graph, int index) {
  MhPoint point = {};
  for (int i = 0; i < 3; i++, index = mh_flow_graph_get_receiver(graph, index)) {
    int row = index / graph->column_count;
    float weight = i == 1 ? 0.4F : 0.3F;
    point = (MhPoint){point.x + weight * (float)(index % graph->column_count),
                      point.y + weight * (float)row};
  }
  return point;
}

/* `start`, `end` and `width` are in cells. */
static void
rasterise_segment(MhGrid *coverage, MhPoint start, MhPoint end, float width) {
  float radius = mh_max(width, 1) / 2 + 0.5F;
  MhGridGeometry cell_geometry = {.column_count = coverage->geometry.column_count,
                                  .row_count = coverage->geometry.row_count,
                                  .cell_size = 1};
  MhGridWindow window = mh_grid_geometry_get_window(
      &cell_geometry, mh_min(start.x, end.x) - radius, mh_min(start.y, end.y) - radius,
      mh_max(start.x, end.x) + radius, mh_max(start.y, end.y) + radius);
  float dx = end.x - start.x;
  float dy = end.y - start.y;
  for (int row = window.row; row < window.end_row; row++)
    for (int column = window.column; column < window.end_column; column++) {
      float distance =
          mh_compute_segment_distance((float)column - start.x, (float)row - start.y, dx, dy, 1e-6F);
      float *sample = mh_grid_get_row(coverage, row) + column;
      *sample = mh_max(*sample, mh_min(width, 1) * mh_min(radius - distance, 1));
    }
}

MhFlowGraph *
mh_route_rivers(const MhBuildContext *context, const MhSurface *surface) {
  g_autoptr(MhGrid) breached = mh_grid_copy(surface->heights);
  MhFlowGraph *graph = mh_breach_depressions(context, breached, surface->lake_levels);
  const float *heights = surface->heights->samples;
  for (int index = 0; index < (int)mh_grid_count_samples(breached); index++)
    if (heights[index] - breached->samples[index] > MIN_DAM_HEIGHT ||
        heights[mh_flow_graph_get_receiver(graph, index)] - heights[index] > MIN_DAM_HEIGHT)
      graph->drainage_areas[index] = -graph->drainage_areas[index];
  return graph;
}

/* The smallest drainage area that has a river, which regions may vary. */
typedef struct {
  const MhTerrainSpec *spec;
  MhGridGeometry geometry; /* Of the flow graph. */
  MhGrid *densities;       /* The setting `rivers` on a coarse grid; nullptr if it is constant. */
  float min_area;          /* In cells; the least on the map. */
} Threshold;

/* Returns an area in cells. Where only a region has no rivers, the largest still cross it. */
static float
convert_density_to_area(const Threshold *threshold, float density) {
  if (density == 0 && threshold->spec->rivers == 0)
    return MH_UNBOUNDED;
  float extent_fraction = 0.15F * powf(0.1F, density);
  return mh_square(extent_fraction * (float)mh_terrain_spec_get_max_extent(threshold->spec) /
                   (float)threshold->geometry.cell_size);
}

static float
get_river_density(const MhTerrainSpec *spec) {
  return (float)spec->rivers;
}

/* Regions are ignored if `context` is nullptr. */
static Threshold
create_threshold(const MhTerrainSpec *spec, const MhBuildContext *context,
                 const MhGridGeometry *geometry) {
  MhGridGeometry coarse = mh_grid_geometry_from_extent(spec->extent_x, spec->extent_y, 129);
  Threshold threshold = {spec, *geometry,
                         context ? mh_rasterise_spec_value(context, &coarse, get_river_density)
                                 : nullptr};
  threshold.min_area = convert_density_to_area(
      &threshold, threshold.densities ? mh_grid_compute_range(threshold.densities).max
                                      : get_river_density(spec));
  return threshold;
}

static void
clear_threshold(Threshold *threshold) {
  g_clear_pointer(&threshold->densities, mh_grid_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Threshold, clear_threshold)

static float
sample_min_area(const Threshold *threshold, int index) {
  const MhGridGeometry *geometry = &threshold->geometry;
  if (!threshold->densities)
    return threshold->min_area;
  return convert_density_to_area(
      threshold,
      mh_grid_sample_at_world(threshold->densities,
                              mh_grid_geometry_get_x(geometry, index % geometry->column_count),
                              mh_grid_geometry_get_y(geometry, index / geometry->column_count)));
}

/* Returns the width in cells, or 0 where there is no river. `discharge` is `area` weighted by
 * runoff. A desert river keeps part of its width, since floods cut its channel. */
static float
compute_width(float area, float discharge, float min_area) {
  if (mh_min(area, discharge) <= min_area)
    return 0;
  return WIDTH_COEFFICIENT * sqrtf(sqrtf(area * discharge)) *
         (1 + 2 * min_area / (discharge + 4 * min_area)) *
         mh_linearstep(0.6F * min_area, 2 * min_area, discharge);
}

MhGrid *
mh_rasterise_rivers(const MhBuildContext *context, const MhGridGeometry *geometry,
                    const MhFlowGraph *graph) {
  g_auto(Threshold) threshold = create_threshold(context->spec, context, geometry);
  /* Flow directions on perfectly flat terrain are arbitrary. */
  if (threshold.min_area == MH_UNBOUNDED || context->relief == 0)
    return nullptr;
  MhGrid *coverage = mh_grid_new_filled(*geometry, 0);
  for (int index = 0; index < (int)mh_grid_geometry_count_samples(geometry); index++) {
    float area = graph->drainage_areas[index];
    if (area <= threshold.min_area || graph->flow_directions[index] == MH_FLOW_NONE)
      continue;
    float width = compute_width(area, area, sample_min_area(&threshold, index));
    if (width > 0)
      rasterise_segment(coverage, get_smoothed_position(graph, index),
                        get_smoothed_position(graph, mh_flow_graph_get_receiver(graph, index)),
                        width);
  }
  return coverage;
}

typedef struct {
  int cell_index;
  int receiver;       /* The index of a node, or -1 at an outlet. */
  float area;         /* In cells; negative at a dam. */
  float min_area;     /* In cells. */
  MhPoint start, end; /* In cells. */
} RiverNode;

struct MhRiverNetwork {
  MhGridGeometry geometry;
  GArray *nodes; /* Of RiverNode; each follows its receiver. */
};

static MhRiverNetwork *
create_network(const MhTerrainSpec *spec, const MhBuildContext *context,
               const MhGridGeometry *geometry, const MhFlowGraph *graph) {
  g_auto(Threshold) threshold = create_threshold(spec, context, geometry);
  MhRiverNetwork *network = g_new(MhRiverNetwork, 1);
  *network = (MhRiverNetwork){*geometry, g_array_new(false, false, sizeof(RiverNode))};
  g_autoptr(GHashTable) node_numbers = g_hash_table_new(nullptr, nullptr); /* By cell; from 1. */
  for (size_t n = mh_grid_geometry_count_samples(geometry); n-- > 0;) {
    int index = graph->topological_order[n];
    if (fabsf(graph->drainage_areas[index]) <= threshold.min_area ||
        graph->flow_directions[index] == MH_FLOW_NONE)
      continue;
    int receiver = mh_flow_graph_get_receiver(graph, index);
    RiverNode node = {
        .cell_index = index,
        .receiver =
            GPOINTER_TO_INT(g_hash_table_lookup(node_numbers, GINT_TO_POINTER(receiver))) - 1,
        .area = graph->drainage_areas[index],
        .min_area = sample_min_area(&threshold, index),
        .start = get_smoothed_position(graph, index),
        .end = get_smoothed_position(graph, receiver)};
    g_array_append_val(network->nodes, node);
    g_hash_table_insert(node_numbers, GINT_TO_POINTER(index),
                        GINT_TO_POINTER((int)network->nodes->len));
  }
  return network;
}

MhRiverNetwork *
mh_river_network_new(const MhTerrainSpec *spec, const MhSurface *surface) {
  g_autoptr(MhBuildContext) context = mh_build_context_new(spec);
  g_autoptr(MhFlowGraph) graph = mh_route_rivers(context, surface);
  return create_network(spec, context, &surface->heights->geometry, graph);
}

void
mh_river_network_free(MhRiverNetwork *network) {
  g_array_unref(network->nodes);
  g_free(network);
}

static float
sample_runoff(const MhRiverNetwork *network, const MhScalarField *runoff, const RiverNode *node) {
  float cell_size = (float)network->geometry.cell_size;
  return runoff->grid ? mh_grid_sample_at_world(runoff->grid, node->start.x * cell_size,
                                                node->start.y * cell_size)
                      : runoff->constant;
}

/* From the nodes upstream, in cells. */
typedef struct {
  float area, discharge;
} Inflow;

/* Returns the width of each node in cells. The area that joins a river at a node has the runoff of
 * that node. */
static float *
compute_widths(const MhRiverNetwork *network, const MhScalarField *runoff) {
  const RiverNode *nodes = (const RiverNode *)network->nodes->data;
  float *widths = g_new(float, network->nodes->len + 1);
  g_autofree Inflow *inflows = g_new0(Inflow, network->nodes->len + 1);
  for (guint n = network->nodes->len; n-- > 0;) {
    float area = fabsf(nodes[n].area);
    float discharge =
        inflows[n].discharge + (area - inflows[n].area) * sample_runoff(network, runoff, &nodes[n]);
    widths[n] = compute_width(nodes[n].area, discharge, nodes[n].min_area);
    if (nodes[n].receiver >= 0) {
      inflows[nodes[n].receiver].area += area;
      inflows[nodes[n].receiver].discharge += discharge;
    }
  }
  return widths;
}

MhGrid *
mh_river_network_rasterise(const MhRiverNetwork *network, const MhScalarField *runoff) {
  const RiverNode *nodes = (const RiverNode *)network->nodes->data;
  g_autofree float *widths = compute_widths(network, runoff);
  MhGrid *coverage = mh_grid_new_filled(network->geometry, 0);
  for (guint n = 0; n < network->nodes->len; n++)
    if (widths[n] > 0)
      rasterise_segment(coverage, nodes[n].start, nodes[n].end, widths[n]);
  return coverage;
}

GArray *
mh_river_network_vectorise(const MhRiverNetwork *network, const MhScalarField *runoff,
                           const MhSurface *surface) {
  /* A polyline has one width, so a new one starts when the river has widened by this factor. */
  constexpr float MAX_WIDTH_RATIO = 1.3F;
  const RiverNode *nodes = (const RiverNode *)network->nodes->data;
  float cell_size = (float)network->geometry.cell_size;
  g_autofree float *widths = compute_widths(network, runoff);
  g_autoptr(MhGrid) depths = mh_surface_compute_water_depths(surface);
  for (guint n = 0; n < network->nodes->len; n++)
    widths[n] = depths->samples[nodes[n].cell_index] > 0 ? 0 : widths[n];
  g_autoptr(GArray) points = g_array_new(false, false, sizeof(MhPoint));
  GArray *polylines = mh_polyline_array_new();
  for (int first = (int)network->nodes->len - 1; first >= 0; first--) {
    float width = widths[first];
    if (width == 0)
      continue;
    g_array_set_size(points, 0);
    g_array_append_vals(
        points, &(MhPoint){nodes[first].start.x * cell_size, nodes[first].start.y * cell_size}, 1);
    for (int n = first; n >= 0 && widths[n] > 0 && widths[n] <= MAX_WIDTH_RATIO * width;
         n = nodes[n].receiver) {
      g_array_append_vals(points,
                          &(MhPoint){nodes[n].end.x * cell_size, nodes[n].end.y * cell_size}, 1);
      widths[n] = 0; /* Marks the node as visited, so that a tributary ends here. */
    }
    mh_polyline_array_add_simplified(polylines, (const MhPoint *)points->data, (int)points->len,
                                     width * cell_size, 0.3F * cell_size);
  }
  return polylines;
}

/* Returns a coarse grid of the width of the nearest river relative to that in a humid climate. */
static MhGrid *
estimate_width_ratios(const MhClimateField *field, float sea_level) {
  const MhScalarField *runoff = &field->channels[MH_FIELD_RUNOFF];
  g_autoptr(MhGrid) heights = mh_grid_downsample_2x(field->heights);
  const MhGridGeometry *geometry = &heights->geometry;
  g_autoptr(MhFlowGraph) graph = mh_flow_graph_new(geometry->column_count, geometry->row_count);
  mh_flow_graph_route_flow(graph, heights->samples,
                           &(MhRoutingOptions){.base_level = sea_level, .has_open_boundary = true});
  mh_flow_graph_accumulate_flow(graph);
  g_autoptr(MhRiverNetwork) network = create_network(field->site.spec, nullptr, geometry, graph);
  g_autofree float *widths = compute_widths(network, runoff);

  /* Rivers outweigh the ground beside them, where only the local runoff counts. */
  constexpr float GROUND_WEIGHT = 0.01F;
  g_autoptr(MhGrid) weights = mh_grid_new_filled(*geometry, GROUND_WEIGHT);
  MhGrid *ratios = runoff->grid ? mh_grid_downsample_2x(runoff->grid)
                                : mh_grid_new_filled(*geometry, runoff->constant);
  for (size_t i = 0; i < mh_grid_count_samples(ratios); i++)
    ratios->samples[i] = GROUND_WEIGHT * mh_linearstep(0.3F, 1, ratios->samples[i]);
  for (guint n = 0; n < network->nodes->len; n++) {
    const RiverNode *node = &g_array_index(network->nodes, RiverNode, n);
    weights->samples[node->cell_index] = 1;
    ratios->samples[node->cell_index] =
        mh_min(widths[n] / compute_width(node->area, node->area, node->min_area), 1);
  }
  mh_grid_blur(weights, 2);
  mh_grid_blur(ratios, 2);
  for (size_t i = 0; i < mh_grid_count_samples(ratios); i++)
    ratios->samples[i] /= weights->samples[i];
  return ratios;
}

MhGrid *
mh_fade_dry_rivers(const MhClimateField *field, const MhGrid *coverage, float sea_level) {
  g_autoptr(MhGrid) ratios = estimate_width_ratios(field, sea_level);
  MhGrid *faded = mh_grid_copy(coverage);
  float step = (float)(coverage->geometry.cell_size / ratios->geometry.cell_size);
  for (int row = 0; row < faded->geometry.row_count; row++) {
    float *samples = mh_grid_get_row(faded, row);
    for (int i = 0; i < faded->geometry.column_count; i++)
      if (samples[i] > 0)
        samples[i] *= mh_grid_sample_at_cell(ratios, (float)i * step, (float)row * step);
  }
  return faded;
}

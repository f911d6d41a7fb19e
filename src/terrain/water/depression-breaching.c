#include "terrain/water/depression-breaching.h"

#include "hydrology/flow-accumulation.h"
#include "raster/disc.h"
#include "terrain/context/feature-index.h"
#include "terrain/context/region-blend.h"
#include "terrain/marks/lake.h"

/* In m. For routing, a lake is a bowl this deep and a level top a dome this high, because a flat
 * surface has no flow direction. */
constexpr float ROUTING_RELIEF = 0.1F;

/* Water depth in m at which that bowl has half its depth. */
constexpr float LAKE_DEPTH_SCALE = 20;

/* In mark radii; covers every level top. */
constexpr float DOME_RADIUS = 1.6F;

/* Slope in m/m at which a wide breach fades out sideways, at a relief ratio of 1. */
constexpr float BREACH_SIDE_SLOPE = 0.4F;
/* The same on the finished map, where a wide breach would differ between resolutions. */
constexpr float FINAL_SIDE_SLOPE = 0.9F;
constexpr int MAX_BREACH_RADIUS_CELLS = 4;

/* Where depressions are kept: the fraction of rain that runs off, and the side of a square with the
 * smallest catchment of a river, as a fraction of max_extent. */
constexpr float SAND_RUNOFF = 0.002F;
constexpr float KARST_RUNOFF = 0.03F;
constexpr float MIN_RIVER_CATCHMENT = 0.06F;

/* Of the bed of such a river: in m/m, and as a fraction of max_extent. */
constexpr float WADI_SIDE_SLOPE = 0.1F;
constexpr float MAX_WADI_RADIUS = 0.008F;

/* The basin weight of karst. That of sand is 1. */
constexpr float KARST_WEIGHT = 0.8F;

constexpr float DIRECTION_JITTER = 0.3F;

typedef struct {
  const MhBuildContext *context;
  MhGrid *heights;
  const float *routing_surface;
  const float *input_heights;
  float min_side_slope;        /* In m/m. */
  const MhGrid *basin_weights; /* Above 0.5 where depressions are kept; nullptr if nowhere. */
} BreachState;

typedef struct {
  float *routing_surface;
  float top_height;
} DomeTaskData;

static bool
has_breach_limits(const MhBuildContext *context) {
  for (int i = 0; i < context->feature_count; i++)
    if (context->features[i].mark_class->breach_limit_radius > 0)
      return true;
  return false;
}

static float
get_min_height(int index, void *user_data) {
  const BreachState *state = user_data;
  MhDisc point = mh_disc_from_index(&state->heights->geometry, index, 0);
  MhFeatureList nearby = mh_find_nearby_features(state->context, point.x, point.y);
  float min_height = -MH_UNBOUNDED;
  for (int i = 0; i < nearby.count; i++) {
    const MhFeature *feature = nearby.features[i];
    float radius = feature->mark_class->breach_limit_radius;
    if (radius > 0 && feature->height > min_height &&
        mh_mark_geometry_get_distance(feature->geometry, point.x, point.y, radius) <= radius)
      min_height = feature->height;
  }
  return min_height;
}

static bool
keeps_depression(const MhGrid *basin_weights, int index) {
  return basin_weights && basin_weights->samples[index] > 0.5F;
}

static void
lower_cell(BreachState *state, int index, float target_height) {
  float *height = &state->heights->samples[index];
  float dry_height = mh_max(target_height, state->context->base_level + MH_WATER_LEVEL_EPSILON / 2);
  if (dry_height < *height)
    *height = mh_min(*height, mh_max(dry_height, get_min_height(index, state)));
}

/* Also lowers the sides of a deep breach, which would otherwise be one cell wide. */
static void
carve_breach(BreachState *state, int index) {
  const MhGridGeometry *geometry = &state->heights->geometry;
  float bed_height = state->routing_surface[index];
  float depth = state->input_heights[index] - bed_height;
  /* A river pushes sand aside over a wide bed, whatever the resolution. */
  bool is_wadi = keeps_depression(state->basin_weights, index);
  float max_radius = mh_max(MAX_BREACH_RADIUS_CELLS * (float)geometry->cell_size,
                            is_wadi ? MAX_WADI_RADIUS * state->context->max_extent : 0);
  float side_slope = mh_max(is_wadi ? WADI_SIDE_SLOPE : state->min_side_slope, depth / max_radius);
  MhDisc disc = mh_disc_from_index(geometry, index, depth / side_slope);
  lower_cell(state, index, bed_height);
  if (disc.radius <= geometry->cell_size)
    return;
  MhGridWindow window = mh_disc_get_window(geometry, disc);
  for (int row = window.row; row < window.end_row; row++)
    for (int column = window.column; column < window.end_column; column++) {
      int neighbour = row * geometry->column_count + column;
      float rise = side_slope * mh_hypot(mh_grid_geometry_get_x(geometry, column) - disc.x,
                                         mh_grid_geometry_get_y(geometry, row) - disc.y);
      lower_cell(state, neighbour,
                 mh_max(state->input_heights[neighbour] - depth + rise, bed_height + rise / 2));
    }
}

static void
on_cell_lowered(int index, void *user_data) {
  BreachState *state = user_data;
  if (!keeps_depression(state->basin_weights, index))
    carve_breach(state, index);
}

static float
get_basin_weight(const MhTerrainSpec *spec) {
  if (spec->exemplar)
    return mh_terrain_spec_keeps_exemplar_basins(spec) ? 1 : 0;
  if (spec->base_dem)
    return 0;
  return spec->dunes > 0.15 ? 1 : spec->karst > 0.3 ? KARST_WEIGHT : 0;
}

/* Dunes and karst have closed depressions by nature. Returns nullptr if the map has neither. */
static MhGrid *
rasterise_basin_weights(const MhBuildContext *context, const MhGridGeometry *geometry) {
  MhGrid *weights = mh_rasterise_spec_value(context, geometry, get_basin_weight);
  float map_weight = get_basin_weight(context->map_spec);
  return weights || map_weight == 0 ? weights : mh_grid_new_filled(*geometry, map_weight);
}

/* Sand and limestone absorb most rain, so only a river from a large catchment crosses them. This
 * reduces the drainage areas accordingly, and breaches the depressions along such rivers. */
static void
breach_along_rivers(BreachState *state, MhFlowGraph *graph) {
  size_t count = mh_grid_count_samples(state->heights);
  float *areas = graph->drainage_areas;
  float min_area = mh_square(MIN_RIVER_CATCHMENT * state->context->max_extent /
                             (float)state->heights->geometry.cell_size);
  for (size_t i = 0; i < count; i++)
    areas[i] = keeps_depression(state->basin_weights, (int)i)
                   ? mh_lerp(KARST_RUNOFF, SAND_RUNOFF,
                             mh_linearstep(KARST_WEIGHT, 1, state->basin_weights->samples[i]))
                   : 1;
  for (size_t n = 0; n < count; n++) {
    int index = graph->topological_order[n];
    int receiver = mh_flow_graph_get_receiver(graph, index);
    areas[receiver] += receiver != index ? areas[index] : 0;
    if (!keeps_depression(state->basin_weights, index))
      continue;
    if (areas[index] < min_area)
      areas[index] = 0;
    else if (state->routing_surface[index] < state->input_heights[index])
      carve_breach(state, index);
  }
}

/* The dome diverts flow around the edge of a level top. */
static void
apply_dome(const MhCellSample *sample, void *user_data) {
  const DomeTaskData *task = user_data;
  if (task->routing_surface[sample->index] == task->top_height)
    task->routing_surface[sample->index] -= ROUTING_RELIEF * sample->normalised_distance;
}

MH_VECTORISED static void
apply_lake_bowls(float *surface, const float *lake_levels, size_t count) {
#pragma omp simd
  for (size_t i = 0; i < count; i++) {
    float depth = mh_max(lake_levels[i] - surface[i], 0);
    surface[i] = mh_max(surface[i], lake_levels[i] - ROUTING_RELIEF *
                                                         mh_soft_limit(depth, LAKE_DEPTH_SCALE) /
                                                         LAKE_DEPTH_SCALE);
  }
}

static MhGrid *
compute_routing_surface(const MhBuildContext *context, const MhGrid *heights,
                        const MhGrid *lake_levels) {
  MhGrid *surface = mh_grid_copy(heights);
  if (lake_levels)
    apply_lake_bowls(surface->samples, lake_levels->samples, mh_grid_count_samples(heights));
  for (int i = 0; i < context->feature_count; i++) {
    const MhFeature *feature = &context->features[i];
    if (feature->mark_class->has_level_top)
      mh_mark_geometry_foreach_cell(feature->geometry, &heights->geometry, DOME_RADIUS, apply_dome,
                                    &(DomeTaskData){surface->samples, feature->height});
  }
  return surface;
}

typedef struct {
  const MhFlowGraph *graph;
  float *heights;
  const float *water_levels;
} FillTaskData;

/* Fills the depressions that remain where a mark has limited the depth of a breach. Those that are
 * kept have no drainage area. */
static void
fill_depressions(int first, int end, void *user_data) {
  const FillTaskData *task = user_data;
  const MhFlowGraph graph = *task->graph;
  float *heights = task->heights;
  for (int n = end; n-- > first;) {
    int index = graph.topological_order[n];
    int receiver = mh_flow_graph_get_receiver(&graph, index);
    float min_height = mh_max(heights[receiver], task->water_levels[receiver]);
    if (heights[index] < min_height && receiver != index &&
        heights[index] >= task->water_levels[index] && graph.drainage_areas[index] > 0 &&
        graph.drainage_areas[receiver] > 0)
      heights[index] = min_height;
  }
}

static MhFlowGraph *
route_and_breach(const MhBuildContext *context, MhGrid *heights, const MhGrid *lake_levels,
                 bool is_final) {
  g_autoptr(MhGrid) surface = compute_routing_surface(context, heights, lake_levels);
  /* The final breaches are shallow and seldom overlap, so they need no copy of a large grid. */
  g_autoptr(MhGrid) input_heights = is_final ? mh_grid_ref(heights) : mh_grid_copy(heights);
  g_autoptr(MhGrid) basin_weights = rasterise_basin_weights(context, &heights->geometry);
  BreachState state = {
      .context = context,
      .heights = heights,
      .routing_surface = surface->samples,
      .input_heights = input_heights->samples,
      .min_side_slope = is_final ? FINAL_SIDE_SLOPE : BREACH_SIDE_SLOPE * context->relief_ratio,
      .basin_weights = basin_weights,
  };
  MhRoutingOptions options = {
      .base_level = context->base_level,
      .seed = mh_build_context_get_seed(context, MH_NOISE_ROUTING, 0),
      .direction_jitter = DIRECTION_JITTER,
      .has_open_boundary = true,
      .cell_lowered_func = on_cell_lowered,
      .min_height_func = has_breach_limits(context) ? get_min_height : nullptr,
      .user_data = &state,
  };
  MhFlowGraph *graph =
      mh_flow_graph_new(heights->geometry.column_count, heights->geometry.row_count);
  mh_flow_graph_route_flow(graph, surface->samples, &options);
  if (is_final)
    mh_flow_graph_accumulate_flow(graph);
  if (is_final && basin_weights)
    breach_along_rivers(&state, graph);
  return graph;
}

MhFlowGraph *
mh_breach_depressions(const MhBuildContext *context, MhGrid *heights, const MhGrid *lake_levels) {
  MhFlowGraph *graph = route_and_breach(context, heights, lake_levels, true);
  if (context->feature_count > 0)
    mh_flow_graph_traverse_upstream(
        graph, fill_depressions,
        &(FillTaskData){graph, heights->samples, (lake_levels ? lake_levels : heights)->samples});
  return graph;
}

MhDrainageNetwork *
mh_breach_depressions_wide(const MhBuildContext *context, MhGrid *heights) {
  MhDrainageNetwork *network = g_new(MhDrainageNetwork, 1);
  network->lake_levels = mh_lakes_compute_levels(context, heights, MH_BASE_LEVEL);
  network->flow_graph = route_and_breach(context, heights, network->lake_levels, false);
  return network;
}

void
mh_drainage_network_free(MhDrainageNetwork *network) {
  mh_flow_graph_free(network->flow_graph);
  g_clear_pointer(&network->lake_levels, mh_grid_unref);
  g_free(network);
}

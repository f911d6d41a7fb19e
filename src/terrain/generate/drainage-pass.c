#include "terrain/generate/drainage-pass.h"

#include "hydrology/flow-accumulation.h"
#include "raster/resample.h"
#include "terrain/context/region-blend.h"
#include "terrain/context/region.h"
#include "terrain/generate/region-mosaic.h"
#include "terrain/generate/stage-table.h"

/* Cells around a region in which its stages also run, because they spread across valleys. */
constexpr int HALO_CELLS = 16;

/* The slope of the sediment in a dammed trough, relative to that of the valley before the ice. */
constexpr float FILL_SLOPE_FRACTION = 0.15F;

bool
mh_has_drainage_pass(const MhBuildContext *context, int level) {
  for (int i = -1; i < context->region_count; i++) {
    MhBuildContext derived =
        mh_build_context_derive_for_region(context, i < 0 ? nullptr : context->regions[i]);
    if (mh_build_context_generates_valleys(&derived) &&
        mh_has_stages(&derived, MH_STAGE_PASS_DRAINAGE, level))
      return true;
  }
  return false;
}

static float
get_valley_weight(const MhTerrainSpec *spec) {
  return mh_terrain_spec_has_erosion(spec) && !spec->base_dem ? 1 : 0;
}

MhDrainageNetwork *
mh_breach_level(const MhBuildContext *context, MhGrid *heights) {
  if (mh_build_context_generates_valleys(context))
    return mh_breach_depressions_wide(context, heights);
  g_autoptr(MhGrid) weights =
      mh_rasterise_spec_value(context, &heights->geometry, get_valley_weight);
  if (!weights)
    return nullptr;
  g_autoptr(MhGrid) breached = mh_grid_copy(heights);
  MhDrainageNetwork *network = mh_breach_depressions_wide(context, breached);
  mh_grid_blend_window(heights, breached, weights);
  return network;
}

/* Keeps the drainage areas of the whole of `graph`. The boundary of `window` becomes outlets. */
static MhFlowGraph *
crop_flow_graph(const MhFlowGraph *graph, MhGridWindow window) {
  int column_count = window.end_column - window.column;
  int row_count = window.end_row - window.row;
  MhFlowGraph *cropped = mh_flow_graph_new(column_count, row_count);
  for (int row = 1; row < row_count - 1; row++)
    memcpy(cropped->flow_directions + (size_t)row * (size_t)column_count + 1,
           graph->flow_directions + (size_t)(window.row + row) * (size_t)graph->column_count +
               window.column + 1,
           (size_t)column_count - 2);
  mh_flow_graph_accumulate_flow(cropped);
  for (int row = 0; row < row_count; row++)
    memcpy(cropped->drainage_areas + (size_t)row * (size_t)column_count,
           graph->drainage_areas + (size_t)(window.row + row) * (size_t)graph->column_count +
               window.column,
           (size_t)column_count * sizeof(float));
  return cropped;
}

/* An MhWindowFunc. `user_data` is the MhStageInput of the whole level, which it does not modify. */
static MhGrid *
run_stages_in_window(const MhBuildContext *context, MhGridWindow window, const void *user_data) {
  MhStageInput input = *(const MhStageInput *)user_data;
  MhGridWindow full_window = mh_grid_geometry_get_full_window(&input.heights->geometry);
  /* The map is not cropped, so that it does not change far from the regions. */
  window = context->spec == context->map_spec
               ? full_window
               : mh_grid_window_intersect(mh_grid_window_dilate(window, HALO_CELLS), full_window);
  bool is_cropped = memcmp(&window, &full_window, sizeof window) != 0;
  MhGrid *heights = mh_grid_crop(input.heights, window);
  if (!mh_build_context_generates_valleys(context))
    return heights;
  g_autoptr(MhFlowGraph) graph = is_cropped ? crop_flow_graph(input.flow_graph, window) : nullptr;
  g_autoptr(MhGrid) lake_levels =
      input.lake_levels ? mh_grid_crop(input.lake_levels, window) : nullptr;
  input.context = context;
  input.heights = heights;
  input.flow_graph = graph ? graph : input.flow_graph;
  input.lake_levels = lake_levels;
  mh_run_stages(MH_STAGE_PASS_DRAINAGE, &input);
  return heights;
}

static bool
has_glaciers(const MhBuildContext *context) {
  bool has_any = context->map_spec->glaciers > 0;
  for (int i = 0; i < context->region_count; i++)
    has_any |= context->regions[i]->spec.glaciers > 0;
  return has_any;
}

/* Returns a grid that is above 0 in the transitions of the regions. */
static MhGrid *
rasterise_transitions(const MhBuildContext *context, const MhGridGeometry *geometry) {
  g_autoptr(MhGrid) transitions =
      mh_grid_new_filled(mh_build_context_get_level_geometry(context, MH_BASE_LEVEL - 1), 0);
  for (int n = 0; n < context->region_count; n++) {
    g_autoptr(MhGrid) weights =
        mh_region_rasterise_weight(context->regions[n], &transitions->geometry);
    for (size_t i = 0; weights && i < mh_grid_count_samples(weights); i++)
      transitions->samples[i] =
          (1 - weights->samples[i]) * mh_max(transitions->samples[i], weights->samples[i]);
  }
  return mh_grid_resample_bounded(transitions, *geometry);
}

/* A glacial trough that ends at a border lies below the terrain beyond it. This fills it with
 * sediment up to there, since breaching would otherwise cut a gorge across that terrain. */
static void
fill_dammed_troughs(const MhStageInput *input, MhGrid *eroded) {
  const MhFlowGraph *graph = input->flow_graph;
  const float *input_heights = input->heights->samples;
  /* Each sample is replaced by the lowest height that still drains across the borders below it. */
  g_autoptr(MhGrid) min_heights = rasterise_transitions(input->context, &eroded->geometry);
  for (size_t n = mh_grid_count_samples(eroded); n-- > 0;) {
    int index = graph->topological_order[n];
    int receiver = mh_flow_graph_get_receiver(graph, index);
    float rise = FILL_SLOPE_FRACTION * (input_heights[index] - input_heights[receiver]);
    float min_height = receiver == index ? -MH_UNBOUNDED : min_heights->samples[receiver] + rise;
    float *height = &eroded->samples[index];
    *height = mh_max(*height, mh_min(min_height, input_heights[index]));
    bool is_in_transition = min_heights->samples[index] > 0;
    min_heights->samples[index] =
        is_in_transition ? mh_min(*height, input_heights[index]) : min_height;
  }
}

void
mh_run_drainage_stages(const MhBuildContext *context, MhDrainageNetwork *network, MhGrid *heights,
                       int level, MhGridWindow window) {
  mh_flow_graph_accumulate_flow(network->flow_graph);
  MhStageInput input = {
      .context = context,
      .level = level,
      .heights = heights,
      .flow_graph = network->flow_graph,
      .lake_levels = network->lake_levels,
  };
  if (context->region_count == 0) {
    mh_run_stages(MH_STAGE_PASS_DRAINAGE, &input);
    return;
  }
  if (!mh_grid_window_has_min_size(window, 1))
    return;
  g_autoptr(MhGrid) blended =
      mh_blend_over_regions(context, level, window, run_stages_in_window, &input);
  if (!blended)
    return;
  g_autoptr(MhGrid) input_heights = has_glaciers(context) ? mh_grid_copy(heights) : nullptr;
  mh_grid_paste(heights, blended, window);
  input.heights = input_heights;
  if (input_heights)
    fill_dammed_troughs(&input, heights);
}

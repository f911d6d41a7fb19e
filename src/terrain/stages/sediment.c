#include "terrain/stages/sediment.h"

#include "hydrology/flow-accumulation.h"
#include "raster/filter.h"
#include "terrain/landforms/landform-params.h"

/* Slope in m/m of an alluvial fan, at a relief ratio of 1. */
constexpr float FAN_SLOPE = 0.03F;

/* In m/m: the angle of repose. */
constexpr float MAX_SEDIMENT_SLOPE = 0.7F;

typedef struct {
  float max_thickness; /* In m. */
  /* Drainage area of a river that deposits half of that, as a fraction of max_extent squared. */
  float threshold_area_fraction;
  float fan_slope; /* In m/m. */
} DepositionParams;

typedef struct {
  const MhBuildContext *context;
  const MhGrid *heights, *lake_levels;
  const MhFlowGraph *graph;
  DepositionParams params;
  float *surface, *shore_levels;
} SurfaceTaskData;

static void
extend_surface(int first, int end, void *user_data) {
  const SurfaceTaskData task = *(const SurfaceTaskData *)user_data;
  const MhFlowGraph graph = *task.graph;
  const float *heights = task.heights->samples;
  float cell_size = (float)task.heights->geometry.cell_size;
  float threshold_area =
      task.params.threshold_area_fraction * mh_square(task.context->max_extent / cell_size);
  float fan_rise_per_cell = task.params.fan_slope * cell_size;
  float base_level = task.context->base_level;
  for (int n = end; n-- > first;) {
    int index = graph.topological_order[n];
    int receiver = mh_flow_graph_get_receiver(&graph, index);
    bool is_in_lake = task.lake_levels && task.lake_levels->samples[index] > heights[index];
    task.shore_levels[index] = is_in_lake          ? task.lake_levels->samples[index]
                               : receiver == index ? base_level
                                                   : task.shore_levels[receiver];
    float channel_weight = mh_get_channel_weight(graph.drainage_areas[index], threshold_area);
    float channel_height =
        heights[index] +
        mh_soft_limit(channel_weight * task.params.max_thickness,
                      mh_max(0.6F * (heights[index] - task.shore_levels[index]), 1e-3F));
    float fan_height =
        receiver == index || is_in_lake
            ? -MH_UNBOUNDED
            : task.surface[receiver] + fan_rise_per_cell * (1 - 0.97F * channel_weight);
    task.surface[index] =
        mh_min(mh_max(channel_height, fan_height), heights[index] + task.params.max_thickness);
  }
}

/* The depositional surface of each river extends sideways to the hillslopes, and rises into side
 * valleys as fans. Its thickness falls to 0 at the shore that the river drains to. */
static MhGrid *
compute_depositional_surface(const MhBuildContext *context, const MhGrid *heights,
                             const MhGrid *lake_levels, const MhFlowGraph *graph,
                             DepositionParams params) {
  MhGrid *surface = mh_grid_new(heights->geometry);
  g_autoptr(MhGrid) shore_levels = mh_grid_new(heights->geometry);
  mh_flow_graph_traverse_upstream(graph, extend_surface,
                                  &(SurfaceTaskData){context, heights, lake_levels, graph, params,
                                                     surface->samples, shore_levels->samples});
  return surface;
}

/* `thickness_fraction` is the maximum thickness over the relief, at a sediment setting of 1. A
 * river deposits half of it if it drains a square of `catchment` valley spacings. */
MH_VECTORISED static void
deposit_sediment(const MhStageInput *input, float thickness_fraction, float catchment) {
  const MhBuildContext *context = input->context;
  MhGrid *heights = input->heights;
  MhLandformParams landforms = mh_landform_params_from_context(context);
  float spacing_fraction = mh_max(landforms.valley_spacing / context->max_extent, 0.06F);
  DepositionParams params = {
      .max_thickness = thickness_fraction * landforms.sediment * (1 - landforms.dunes) *
                       mh_min(context->relief, 0.15F * landforms.valley_spacing),
      .threshold_area_fraction = mh_square(catchment * spacing_fraction),
      .fan_slope = 0.2F * context->relief / (spacing_fraction * context->max_extent),
  };
  if (params.max_thickness == 0)
    return;
  g_autoptr(MhGrid) surface =
      compute_depositional_surface(context, heights, input->lake_levels, input->flow_graph, params);

  /* A normalised convolution over the deposit alone removes the steps between adjacent channels. */
  size_t count = mh_grid_count_samples(heights);
  g_autoptr(MhGrid) weights = mh_grid_new(heights->geometry);
  g_autoptr(MhGrid) sums = mh_grid_new(heights->geometry);
  float min_thickness = 0.02F * params.max_thickness;
  for (size_t i = 0; i < count; i++) {
    weights->samples[i] = surface->samples[i] - heights->samples[i] > min_thickness ? 1.0F : 0;
    sums->samples[i] = weights->samples[i] * surface->samples[i];
  }
  int pass_count = input->level == MH_BASE_LEVEL ? 6 + (int)(30 * landforms.faults) : 3;
  mh_grid_blur(weights, pass_count);
  mh_grid_blur(sums, pass_count);
  for (size_t i = 0; i < count; i++) {
    float smoothed = surface->samples[i] - heights->samples[i] > min_thickness
                         ? sums->samples[i] / weights->samples[i]
                         : surface->samples[i];
    heights->samples[i] = mh_max(heights->samples[i], smoothed);
  }
}

void
mh_deposit_plains(const MhStageInput *input) {
  deposit_sediment(input, 0.33F * (float)input->context->spec->sediment, 0.5F);
}

void
mh_deposit_valley_floors(const MhStageInput *input) {
  deposit_sediment(input, 0.035F * (1 - 0.7F * (float)input->context->spec->faults), 0.25F);
}

MhGrid *
mh_estimate_sediment(const MhBuildContext *context, const MhGrid *heights,
                     const MhGrid *lake_levels, const MhFlowGraph *graph) {
  DepositionParams params = {
      .max_thickness = 0.04F * context->height_scale,
      .threshold_area_fraction = 0.0003F,
      .fan_slope = FAN_SLOPE * context->relief_ratio,
  };
  MhGrid *sediment = compute_depositional_surface(context, heights, lake_levels, graph, params);
  for (size_t i = 0; i < mh_grid_count_samples(heights); i++)
    sediment->samples[i] =
        mh_linearstep(0, params.max_thickness, sediment->samples[i] - heights->samples[i]);
  mh_grid_blur(sediment, 2);
  /* The floor of a gorge is below the surface too, but its walls hold no sediment. */
  g_autoptr(MhGrid) slopes = mh_grid_compute_slope(heights);
  for (size_t i = 0; i < mh_grid_count_samples(heights); i++)
    sediment->samples[i] *= mh_smoothstep(MAX_SEDIMENT_SLOPE, 0, slopes->samples[i]);
  return sediment;
}

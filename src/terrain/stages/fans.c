#include "terrain/stages/fans.h"

#include "base/noise.h"
#include "hydrology/flow-accumulation.h"
#include "raster/filter.h"
#include "terrain/landforms/landform-params.h"
#include "terrain/stages/channel-paths.h"

/* In cells: the smallest catchment with a fan, and the largest radius of one. */
constexpr float MIN_CATCHMENT_AREA = 60;
constexpr float MAX_RADIUS_CELLS = 70;

/* A channel is unconfined where the terrain around it has this fraction of its catchment's slope.
 */
constexpr float CONFINEMENT_RATIO = 0.5F;

typedef struct {
  int apex_index;
  float apex_height; /* In m. */
  float radius;      /* In cells. */
  float slope;       /* Near the apex, in m per cell. */
} Fan;

typedef struct {
  const MhFlowGraph *graph;
  float *sums;
} SumTaskData;

static void
add_to_receivers(int first, int end, void *user_data) {
  const SumTaskData *task = user_data;
  const MhFlowGraph graph = *task->graph;
  for (int n = first; n < end; n++) {
    int index = graph.topological_order[n];
    int receiver = mh_flow_graph_get_receiver(&graph, index);
    task->sums[receiver] += receiver != index ? task->sums[index] : 0;
  }
}

/* A fan's area is about that of its catchment in deserts (Bull 1964), and small catchments build
 * the steepest ones. */
static Fan
create_fan(const MhStageInput *input, const MhLandformParams *landforms, int index,
           float catchment_slope) {
  float cell_size = (float)input->heights->geometry.cell_size;
  float catchment_cells = sqrtf(input->flow_graph->drainage_areas[index]);
  float radius = mh_min(1.5F * (0.2F + landforms->sediment) * catchment_cells, MAX_RADIUS_CELLS);
  float slope =
      catchment_slope *
      mh_min(0.16F * powf(catchment_cells * cell_size / landforms->valley_spacing, -0.4F), 0.6F) *
      cell_size;
  return (Fan){.apex_index = index,
               .apex_height =
                   input->heights->samples[index] +
                   0.42F * mh_max(landforms->sediment, landforms->glaciers) * slope * radius,
               .radius = radius,
               .slope = slope};
}

/* Returns the depth in m of the abandoned channels that radiate from the apex. The arguments are in
 * cells from it. */
static float
compute_wash_depth(Fan fan, float x, float y, float distance) {
  /* Noise round a circle that grows slowly, so that the washes run outward and divide. */
  float scale = 0.55F * sqrtf(fan.radius) * (0.7F + 0.3F * distance / fan.radius) / (distance + 1);
  float noise = mh_sample_perlin_noise((uint32_t)lroundf(fan.radius), scale * x, scale * y);
  /* Near the apex they would be narrower than a cell. */
  float weight =
      mh_smoothstep(0.35F, 0.15F, scale) * mh_smoothstep(1.3F, 0.5F, distance / fan.radius);
  return fan.slope * weight * mh_max(1 - 3.5F * fabsf(noise), 0);
}

/* Floods outward from the apex, so that a cone does not pass through a ridge. */
static void
deposit_fan(const MhStageInput *input, Fan fan, MhGrid *surface, MhGrid *washes, int *visit_ids,
            GArray *queue) {
  const MhFlowGraph *graph = input->flow_graph;
  int column_count = graph->column_count;
  const float *heights = input->heights->samples;
  g_array_set_size(queue, 0);
  g_array_append_val(queue, fan.apex_index);
  for (guint head = 0; head < queue->len; head++) {
    int index = g_array_index(queue, int, head);
    int column_offset = index % column_count - fan.apex_index % column_count;
    int row_offset = index / column_count - fan.apex_index / column_count;
    float distance = mh_hypot((float)column_offset, (float)row_offset);
    float height = fan.apex_height - fan.slope * distance * (1 - 0.2F * distance / fan.radius);
    /* The supply is finite, so a fan that has not met the floor by its radius thins out. */
    float thickness =
        mh_min(height - heights[index], 0.5F * fan.slope * (1.6F * fan.radius - distance));
    if (thickness <= 0 || graph->flow_directions[index] == MH_FLOW_NONE)
      continue;
    if (heights[index] + thickness > surface->samples[index]) {
      surface->samples[index] = heights[index] + thickness;
      washes->samples[index] = mh_min(
          compute_wash_depth(fan, (float)column_offset, (float)row_offset, distance), thickness);
    }
    for (int direction = 0; direction < MH_FLOW_DIRECTION_COUNT; direction += 2) {
      int neighbour = index + graph->direction_offsets[direction];
      if (visit_ids[neighbour] != fan.apex_index)
        g_array_append_val(queue, neighbour);
      visit_ids[neighbour] = fan.apex_index;
    }
  }
}

void
mh_deposit_fans(const MhStageInput *input) {
  MhLandformParams landforms = mh_landform_params_from_context(input->context);
  /* Only a large supply, or the walls of a trough, build a second generation of fans on the first.
   */
  float min_sediment = input->level == MH_LAST_DRAINAGE_LEVEL && landforms.glaciers == 0 ? 0.5F : 0;
  if (landforms.sediment <= min_sediment || landforms.dunes > 0.5F || landforms.karst > 0.5F)
    return;
  const MhFlowGraph *graph = input->flow_graph;
  size_t count = mh_grid_count_samples(input->heights);
  g_autoptr(MhGrid) slopes = mh_grid_compute_slope(input->heights);
  g_autoptr(MhGrid) slope_sums = mh_grid_copy(slopes); /* Over each catchment. */
  mh_flow_graph_traverse_downstream(graph, add_to_receivers,
                                    &(SumTaskData){graph, slope_sums->samples});
  mh_grid_blur(slopes, 3);
  g_autoptr(MhGrid) surface = mh_grid_copy(input->heights);
  g_autoptr(MhGrid) washes = mh_grid_new_filled(surface->geometry, 0);
  g_autofree int *visit_ids = g_new0(int, count);
  g_autofree bool *is_below_fan = g_new0(bool, count);
  g_autoptr(GArray) queue = g_array_new(false, false, sizeof(int));
  float max_area =
      mh_square(1.5F * landforms.valley_spacing / (float)input->heights->geometry.cell_size);
  float min_slope =
      0.8F * input->context->relief /
      mh_max(landforms.valley_spacing, 20 * (float)input->heights->geometry.cell_size);
  for (size_t n = 0; n < count; n++) {
    int index = graph->topological_order[n];
    float area = graph->drainage_areas[index];
    if (area < MIN_CATCHMENT_AREA)
      continue;
    float catchment_slope = slope_sums->samples[index] / area;
    /* In the graph of a region, a river that enters its window has no donor. */
    int donor = mh_find_main_donor(graph, index);
    is_below_fan[index] =
        donor >= 0 && is_below_fan[donor] && slopes->samples[index] < catchment_slope;
    if (is_below_fan[index] || area > max_area || catchment_slope < min_slope ||
        slopes->samples[index] > CONFINEMENT_RATIO * catchment_slope)
      continue;
    is_below_fan[index] = true;
    deposit_fan(input, create_fan(input, &landforms, index, catchment_slope), surface, washes,
                visit_ids, queue);
  }
  /* Neighbouring fans merge without a crease. */
  g_autoptr(MhGrid) smoothed = mh_grid_copy(surface);
  mh_grid_blur(smoothed, 3);
  float *heights = input->heights->samples;
  for (size_t i = 0; i < count; i++)
    heights[i] = mh_clamp(smoothed->samples[i] - washes->samples[i], heights[i],
                          1.5F * surface->samples[i] - 0.5F * heights[i]);
}

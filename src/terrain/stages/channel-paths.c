#include "terrain/stages/channel-paths.h"

#include "raster/disc.h"

int
mh_find_main_donor(const MhFlowGraph *graph, int index) {
  int main_donor = -1;
  for (int direction = 0; direction < MH_FLOW_DIRECTION_COUNT; direction++) {
    int donor = index - graph->direction_offsets[direction];
    if (donor >= 0 && donor < graph->column_count * graph->row_count &&
        graph->flow_directions[donor] == direction &&
        (main_donor < 0 || graph->drainage_areas[donor] > graph->drainage_areas[main_donor]))
      main_donor = donor;
  }
  return main_donor;
}

void
mh_smooth_channel_path(GArray *path, int pass_count) {
  MhChannelNode *nodes = (MhChannelNode *)path->data;
  for (int pass = 0; pass < pass_count; pass++) {
    MhChannelNode previous = nodes[0];
    for (guint i = 1; i + 1 < path->len; i++) {
      MhChannelNode mean = mh_channel_node_lerp(previous, nodes[i + 1], 0.5F);
      previous = nodes[i];
      nodes[i] = mh_channel_node_lerp(nodes[i], mean, 0.5F);
    }
  }
}

static GArray *
trace_path(const MhStageInput *input, int index) {
  const MhFlowGraph *graph = input->flow_graph;
  const MhGridGeometry *geometry = &input->heights->geometry;
  GArray *path = g_array_new(false, false, sizeof(MhChannelNode));
  float area = 0;
  float height = MH_UNBOUNDED;
  for (bool has_joined = false;;) {
    MhDisc point = mh_disc_from_index(geometry, index, 0);
    if (!has_joined)
      area = graph->drainage_areas[index] * mh_square((float)geometry->cell_size);
    /* An earlier stage may have buried the channel, which then cuts through the deposit. */
    height = mh_min(height, input->heights->samples[index]);
    g_array_append_vals(path, &(MhChannelNode){point.x, point.y, height, area}, 1);
    int receiver = mh_flow_graph_get_receiver(graph, index);
    if (has_joined || receiver == index)
      return path;
    has_joined = mh_find_main_donor(graph, receiver) != index;
    index = receiver;
  }
}

static int
compare_outlet_areas(gconstpointer a, gconstpointer b) {
  const GArray *path_a = *(GArray *const *)a;
  const GArray *path_b = *(GArray *const *)b;
  return mh_compare_floats(&g_array_index(path_a, MhChannelNode, path_a->len - 1).area,
                           &g_array_index(path_b, MhChannelNode, path_b->len - 1).area);
}

GPtrArray *
mh_trace_channel_paths(const MhStageInput *input, float min_area, int smoothing_passes) {
  const MhFlowGraph *graph = input->flow_graph;
  float min_cells = min_area / mh_square((float)input->heights->geometry.cell_size);
  GPtrArray *paths = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  for (int index = 0; index < graph->column_count * graph->row_count; index++) {
    if (graph->drainage_areas[index] < min_cells)
      continue;
    int donor = mh_find_main_donor(graph, index);
    if (donor >= 0 && graph->drainage_areas[donor] >= min_cells)
      continue;
    GArray *path = trace_path(input, index);
    mh_smooth_channel_path(path, smoothing_passes);
    g_ptr_array_add(paths, path);
  }
  g_ptr_array_sort(paths, compare_outlet_areas);
  return paths;
}

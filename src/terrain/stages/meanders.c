/* A centre line moves sideways at a rate given by its curvature, averaged upstream (Howard and
 * Knutson 1984). The river planes what it sweeps while it slowly incises, so earlier positions
 * remain as terraces. */
#include "terrain/stages/meanders.h"

#include "base/noise.h"
#include "base/parallel.h"
#include "raster/disc.h"
#include "raster/segment.h"
#include "terrain/landforms/landform-params.h"
#include "terrain/stages/channel-paths.h"

/* A position is recorded after each epoch. */
constexpr int EPOCH_COUNT = 14;
constexpr int STEPS_PER_EPOCH = 6;

/* In channel widths. */
constexpr float NODE_SPACING = 0.9F;
constexpr float NECK_WIDTH = 1.3F;

typedef struct {
  const MhStageInput *input;
  MhLandformParams landforms;
  float width_coefficient; /* Channel width over the square root of the drainage area. */
  float min_width;         /* In m. */
  float depth_ratio;       /* Bank height over channel width. */
  uint32_t seed;
  int first_epoch;
  GPtrArray *paths;
  GArray **histories; /* For each path, its positions in each epoch. */
} MeanderTaskData;

static float
get_width(const MeanderTaskData *task, MhChannelNode node) {
  return task->width_coefficient * sqrtf(node.area);
}

static float
get_node_distance(MhChannelNode a, MhChannelNode b) {
  return mh_hypot(a.x - b.x, a.y - b.y);
}

/* Spaces the nodes evenly, and cuts off each loop whose neck has closed. */
static GArray *
resample_path(const MeanderTaskData *task, const GArray *path) {
  constexpr int MIN_LOOP_NODES = 8;
  constexpr int MAX_LOOP_NODES = 70;
  const MhChannelNode *nodes = (const MhChannelNode *)path->data;
  int count = (int)path->len;
  GArray *output = g_array_sized_new(false, false, sizeof(MhChannelNode), path->len);
  float remaining = 0;
  for (int i = 0, next = 1; next < count; i = next++) {
    float width = mh_max(get_width(task, nodes[i]), task->min_width);
    for (int j = i + MIN_LOOP_NODES; j < MIN(i + MAX_LOOP_NODES, count);) {
      float distance = get_node_distance(nodes[i], nodes[j]) / width;
      next = distance < NECK_WIDTH ? j : next;
      j += MAX((int)(distance - NECK_WIDTH), 1);
    }
    float length = get_node_distance(nodes[i], nodes[next]);
    while (remaining < length) {
      MhChannelNode node = mh_channel_node_lerp(nodes[i], nodes[next], remaining / length);
      g_array_append_val(output, node);
      remaining += NODE_SPACING * width;
    }
    remaining -= length;
  }
  g_array_append_val(output, nodes[count - 1]);
  return output;
}

/* High banks and steep reaches migrate slowly. */
static float
compute_mobility(const MeanderTaskData *task, MhChannelNode node, float width, float bank_x,
                 float bank_y) {
  float bank_height = mh_grid_sample_at_world(task->input->heights, bank_x, bank_y) - node.height;
  return 1 / (1 + mh_square(bank_height / (0.25F * width)));
}

static void
migrate_path(const MeanderTaskData *task, GArray *path, uint32_t seed) {
  MhChannelNode *nodes = (MhChannelNode *)path->data;
  MhChannelNode previous = nodes[0];
  float upstream_curvature = 0;
  for (guint i = 1; i + 1 < path->len; i++) {
    MhChannelNode node = nodes[i];
    MhChannelNode next = nodes[i + 1];
    float width = mh_max(get_width(task, node), task->min_width);
    float chord = get_node_distance(previous, next) + 1e-6F;
    float normal_x = (previous.y - next.y) / chord;
    float normal_y = (next.x - previous.x) / chord;
    /* In inverse widths, and positive if the node lies on the normal's side of the chord. */
    float curvature = mh_clamp(((2 * node.x - previous.x - next.x) * normal_x +
                                (2 * node.y - previous.y - next.y) * normal_y) *
                                   4 * width / mh_square(chord),
                               -1, 1);
    upstream_curvature = mh_lerp(upstream_curvature, curvature, 0.42F);
    float rate = 2.5F * upstream_curvature - curvature +
                 0.1F * mh_sample_perlin_noise(seed, node.x / (9 * task->min_width),
                                               node.y / (9 * task->min_width));
    float erodibility =
        mh_smoothstep(-0.6F, 0.6F,
                      mh_sample_perlin_noise(task->seed, node.x / (30 * task->min_width),
                                             node.y / (30 * task->min_width)));
    float gradient = fabsf(previous.height - next.height) / chord;
    float reach = copysignf(width, rate);
    float offset =
        0.4F * erodibility * width * rate * (0.3F + 0.7F * task->landforms.sediment) *
        compute_mobility(task, node, width, node.x + reach * normal_x, node.y + reach * normal_y) /
        (1 + mh_square(gradient / 0.04F)) * mh_min((float)MIN(i, path->len - 1 - i) / 6, 1);
    previous = node;
    nodes[i].x += offset * normal_x;
    nodes[i].y += offset * normal_y;
  }
}

static void
simulate_path(int path_index, int, void *user_data) {
  const MeanderTaskData *task = user_data;
  const GArray *path = task->paths->pdata[path_index];
  for (int epoch = task->first_epoch; epoch < EPOCH_COUNT; epoch++) {
    GArray *moved = resample_path(task, path);
    mh_smooth_channel_path(moved, epoch == task->first_epoch ? 3 : 0);
    for (int step = 0; step < STEPS_PER_EPOCH; step++)
      migrate_path(task, moved, task->seed + 1 + (uint32_t)epoch / 3);
    path = task->histories[path_index * EPOCH_COUNT + epoch] = moved;
  }
}

/* The cross section that one position of a channel leaves. Lengths are in m. */
typedef struct {
  float half_width;
  float bed_offset; /* Above the height of the path. */
  float max_fill;   /* The terrain is raised toward the bed by at most this. */
} Section;

MH_VECTORISED static void
carve_segment(MhGrid *heights, MhGridWindow band, MhChannelNode start, MhChannelNode end,
              Section section, float min_height) {
  constexpr float BANK_SLOPE = 0.75F;
  const MhGridGeometry *geometry = &heights->geometry;
  float cell_size = (float)geometry->cell_size;
  float reach = 1.8F * section.half_width + 1.5F * cell_size;
  MhGridWindow window = mh_grid_window_intersect(
      band, mh_grid_geometry_get_window(
                geometry, mh_min(start.x, end.x) - reach, mh_min(start.y, end.y) - reach,
                mh_max(start.x, end.x) + reach, mh_max(start.y, end.y) + reach));
  float bed_height = mh_max((start.height + end.height) / 2 + section.bed_offset, min_height);
  float origin_x = (float)geometry->origin_x - start.x;
  for (int row = window.row; row < window.end_row; row++) {
    float *restrict output = mh_grid_get_row(heights, row);
    float y = mh_grid_geometry_get_y(geometry, row) - start.y;
#pragma omp simd
    for (int i = window.column; i < window.end_column; i++) {
      float distance = mh_compute_segment_distance(origin_x + (float)i * cell_size, y,
                                                   end.x - start.x, end.y - start.y, 1e-9F);
      float outside = mh_max(distance - section.half_width + cell_size / 2, 0);
      float excess = output[i] - bed_height;
      /* A bank is at least a cell wide, or it would alias. */
      float cut = mh_max(excess - outside * mh_min(BANK_SLOPE, excess / cell_size), 0);
      float fill = output[i] > min_height ? mh_min(-excess, section.max_fill) : 0;
      float target = output[i] + (excess < 0 ? fill * mh_linearstep(cell_size, 0, outside) : -cut);
      output[i] = mh_lerp(output[i], target,
                          mh_linearstep(reach, 0.6F * reach + 0.4F * section.half_width, distance));
    }
  }
}

static Section
get_section(const MeanderTaskData *task, MhChannelNode node, float gradient, int epoch,
            float cell_size) {
  float width = get_width(task, node);
  float bank_height = task->depth_ratio * width;
  float age = 1 - (float)epoch / (EPOCH_COUNT - 1);
  /* A river that is narrower than a cell is drawn shallower instead. */
  float fade = mh_linearstep(task->min_width, 4 * task->min_width, width);
  if (epoch == EPOCH_COUNT - 1)
    return (Section){mh_max(width, cell_size) / 2, -bank_height * fade, 0};
  /* The first position planes the whole valley floor, which widens downstream. */
  if (epoch == 0)
    return (Section){width *
                         (0.7F + 3 * task->landforms.sediment / (1 + mh_square(gradient / 0.03F))),
                     0.3F * bank_height * fade, 0};
  float scroll = mh_sample_white_noise(task->seed, epoch, 0);
  return (Section){mh_max(0.7F * width, 0.5F * cell_size),
                   bank_height * fade * (0.5F * age * age - 0.25F + 0.2F * scroll),
                   bank_height * fade};
}

/* Carves the spline from `start` to the next node, in pieces of a few cells with uneven banks. */
static void
carve_reach(const MeanderTaskData *task, MhGridWindow band, const MhChannelNode *before,
            const MhChannelNode *start, const MhChannelNode *after, int epoch) {
  MhGrid *heights = task->input->heights;
  float cell_size = (float)heights->geometry.cell_size;
  float min_height = task->input->context->base_level + MH_WATER_LEVEL_EPSILON;
  const MhChannelNode *end = start + 1;
  int piece_count = CLAMP((int)(get_node_distance(*start, *end) / (3 * cell_size)), 1, 4);
  MhChannelNode previous = *start;
  for (int piece = 1; piece <= piece_count; piece++) {
    float t = (float)piece / (float)piece_count;
    MhChannelNode node = mh_channel_node_lerp(*start, *end, t);
    node.x = mh_interpolate_catmull_rom(before->x, start->x, end->x, after->x, t);
    node.y = mh_interpolate_catmull_rom(before->y, start->y, end->y, after->y, t);
    Section section = get_section(task, node,
                                  fabsf(before->height - after->height) /
                                      (get_node_distance(*before, *after) + 1e-6F),
                                  epoch, cell_size);
    float frequency = 1 / (7 * section.half_width);
    section.half_width *=
        exp2f(1.3F * mh_clamp(mh_sample_fractal_noise(task->seed + (uint32_t)epoch,
                                                      node.x * frequency, node.y * frequency),
                              -1, 0.6F));
    carve_segment(heights, band, previous, node, section, min_height);
    previous = node;
  }
}

/* Bands of rows are independent, since each sample depends only on the order of the segments. */
static void
carve_rows(int first_row, int end_row, void *user_data) {
  const MeanderTaskData *task = user_data;
  MhGrid *heights = task->input->heights;
  MhGridWindow band = {0, first_row, heights->geometry.column_count, end_row};
  float cell_size = (float)heights->geometry.cell_size;
  float min_y = mh_grid_geometry_get_y(&heights->geometry, first_row);
  float max_y = mh_grid_geometry_get_y(&heights->geometry, end_row);
  for (int epoch = task->first_epoch; epoch < EPOCH_COUNT; epoch++)
    for (guint path_index = 0; path_index < task->paths->len; path_index++) {
      const GArray *path = task->histories[path_index * EPOCH_COUNT + (guint)epoch];
      const MhChannelNode *nodes = (const MhChannelNode *)path->data;
      for (guint i = 0; i + 1 < path->len; i++) {
        float margin = 16 * (get_width(task, nodes[i]) + cell_size);
        if (nodes[i].y > min_y - margin && nodes[i].y < max_y + margin &&
            (epoch % (EPOCH_COUNT - 1) == 0 || get_width(task, nodes[i]) > cell_size))
          carve_reach(task, band, &nodes[MAX(i, 1) - 1], &nodes[i],
                      &nodes[MIN(i + 2, path->len - 1)], epoch);
      }
    }
}

static void
free_history(void *path) {
  if (path)
    g_array_unref(path);
}

static void
carve_epochs(const MhStageInput *input, int first_epoch) {
  const MhBuildContext *context = input->context;
  MhLandformParams landforms = mh_landform_params_from_context(context);
  if (landforms.sediment == 0 || landforms.dunes > 0.5F || landforms.faults > 0.5F ||
      context->relief == 0)
    return;
  const MhGridGeometry *geometry = &input->heights->geometry;
  /* A map of a few valleys is crossed by rivers that are larger than its own area explains. */
  float catchment_factor = mh_clamp(
      sqrtf(4 * (float)context->spec->valley_spacing * landforms.scale / context->max_extent), 1,
      3);
  MeanderTaskData task = {
      .input = input,
      .first_epoch = first_epoch,
      .landforms = landforms,
      /* The bed at low water is narrower than the channel that built the floodplain. */
      .width_coefficient = (first_epoch > 0 ? 0.0022F : 0.0035F) *
                           (0.6F + 1.2F * mh_square(landforms.sediment)) * catchment_factor,
      .min_width = 0.45F * (float)geometry->cell_size,
      .depth_ratio = mh_min(4 * context->relief / landforms.valley_spacing, 0.1F) *
                     mh_min(powf(context->max_extent / 8000, -0.6F), 2),
      .seed = mh_landform_params_get_seed(&landforms, MH_LANDFORM_NOISE_RIVERS, 1),
  };
  g_autoptr(GPtrArray) paths = task.paths =
      mh_trace_channel_paths(input, mh_square(task.min_width / task.width_coefficient), 6);
  g_autoptr(GPtrArray) histories = g_ptr_array_new_with_free_func(free_history);
  g_ptr_array_set_size(histories, (int)paths->len * EPOCH_COUNT);
  task.histories = (GArray **)histories->pdata;
  mh_parallel_for((int)paths->len, 1, simulate_path, &task);
  mh_parallel_for(geometry->row_count, 140, carve_rows, &task);
}

void
mh_carve_meanders(const MhStageInput *input) {
  carve_epochs(input, 0);
}

void
mh_carve_river_beds(const MhStageInput *input) {
  carve_epochs(input, EPOCH_COUNT - 3);
}

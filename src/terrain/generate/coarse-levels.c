#include "terrain/generate/coarse-levels.h"

#include "base/parallel.h"
#include "base/pipeline-sync.h"
#include "terrain/generate/drainage-pass.h"
#include "terrain/generate/level.h"
#include "terrain/marks/constraints.h"
#include "terrain/marks/shape.h"

/* In mark radii: the width of the band in which a mark's result fades into the previous heights. */
constexpr float BLEND_WIDTH = 0.45F;

constexpr int WINDOW_PADDING_CELLS = 3;

static int
compare_sort_keys(gconstpointer a, gconstpointer b, gpointer sort_keys) {
  return ((int *)sort_keys)[(*(MhFeature *const *)a)->mark_index] -
         ((int *)sort_keys)[(*(MhFeature *const *)b)->mark_index];
}

/* Returns the features of the coarse levels in spec order, except that each follows the last one
 * that it depends on, as a valley does the lake that sets its floor. */
static GPtrArray *
compute_mark_order(const MhBuildContext *context) {
  GPtrArray *mark_order = g_ptr_array_new();
  g_autofree int *sort_keys = g_new0(int, context->spec->marks->len + 1);
  for (int i = 0; i < context->feature_count; i++) {
    MhFeature *feature = &context->features[i];
    sort_keys[feature->mark_index] = 2 * feature->mark_index;
    for (int j = i + 1; feature->mark_class->depends_on && j < context->feature_count; j++)
      if (feature->mark_class->depends_on(feature, &context->features[j]))
        sort_keys[feature->mark_index] = 2 * context->features[j].mark_index + 1;
    if (feature->first_level <= MH_BASE_LEVEL)
      g_ptr_array_add(mark_order, feature);
  }
  g_ptr_array_sort_with_data(mark_order, compare_sort_keys, sort_keys);
  return mark_order;
}

static int
compare_mark_indices(gconstpointer a, gconstpointer b) {
  return ((const MhFeature *)a)->mark_index - ((const MhFeature *)b)->mark_index;
}

/* Returns a context with the feature at `step_index` and the earlier features that overlap it. */
static MhBuildContext *
create_step_context(const MhBuildContext *context, const GPtrArray *mark_order, int step_index) {
  const MhFeature *feature = mark_order->pdata[step_index];
  g_autoptr(GArray) features = g_array_new(false, false, sizeof(MhFeature));
  for (int i = 0; i <= step_index; i++) {
    const MhFeature *other = mark_order->pdata[i];
    if (mh_mark_geometry_estimate_gap(feature->geometry, other->geometry) <
        mh_feature_get_influence_radius(feature) * feature->radius +
            mh_feature_get_influence_radius(other) * other->radius)
      g_array_append_vals(features, other, 1);
  }
  g_array_sort(features, compare_mark_indices);
  return mh_build_context_new_subset(context, (const MhFeature *)features->data,
                                     (int)features->len);
}

/* The pipeline stages of a mark step are the levels below MH_BASE_LEVEL, followed by these. */
enum { SYNC_BEDROCK = MH_BASE_LEVEL, SYNC_COMPLETE };

/* The generation of one mark. It runs on its own thread, one pipeline stage behind the previous
 * one. */
typedef struct {
  const MhBuildContext *context;
  const MhFeature *feature;
  const MhLevelPyramid *input;
  MhLevelPyramid *output;
  MhPipelineSync *sync;
  int item_index;
} MarkStep;

static void
wait_for_previous_step(const MarkStep *step, int sync_stage) {
  mh_pipeline_sync_wait_for_stage(step->sync, step->item_index - 1, sync_stage);
}

static void
complete_sync_stage(const MarkStep *step, int sync_stage) {
  mh_pipeline_sync_complete_stage(step->sync, step->item_index, sync_stage);
}

static MhGridWindow
get_step_window(const MarkStep *step, int level) {
  const MhFeature *feature = step->feature;
  MhGridGeometry geometry = mh_build_context_get_level_geometry(step->context, level);
  return mh_mark_geometry_get_window(feature->geometry, &geometry,
                                     mh_feature_get_influence_radius(feature) +
                                         WINDOW_PADDING_CELLS * (float)geometry.cell_size /
                                             feature->radius);
}

/* Returns a copy of `*input` with the step's window regenerated. The previous step sets `*input`,
 * which is valid only once that step has completed `sync_stage`. */
static MhGrid *
regenerate_window(const MarkStep *step, int level, int sync_stage, MhGrid *const *input) {
  MhGridWindow window = get_step_window(step, level);
  g_autoptr(MhGrid) refined =
      level > step->feature->first_level && mh_grid_window_has_min_size(window, MH_MIN_WINDOW_SIZE)
          ? mh_refine_level(step->context, step->output->levels[level - 1], level, window)
          : nullptr;
  wait_for_previous_step(step, sync_stage);
  MhGrid *heights = mh_grid_copy(*input);
  if (refined)
    mh_grid_paste(heights, refined, window);
  /* Refinement overwrites the smaller marks whose first level this is, so they are applied again.
   */
  mh_apply_mark_shapes(step->context, refined ? nullptr : step->feature, heights, level, window);
  return heights;
}

typedef struct {
  float *output;
  const float *regenerated;
  float influence_radius;
} BlendTaskData;

static void
blend_cell(const MhCellSample *sample, void *user_data) {
  const BlendTaskData *task = user_data;
  float *height = &task->output[sample->index];
  *height = mh_lerp(*height, task->regenerated[sample->index],
                    mh_smoothstep(task->influence_radius, task->influence_radius - BLEND_WIDTH,
                                  sample->normalised_distance));
}

/* Sets the step's output to its input, replaced by `regenerated` within the influence radius. */
static void
store_blended_level(const MarkStep *step, int level, const MhGrid *regenerated) {
  MhGrid *output = step->output->levels[level] = mh_grid_copy(step->input->levels[level]);
  float influence_radius = mh_feature_get_influence_radius(step->feature);
  mh_mark_geometry_foreach_cell(
      step->feature->geometry, &output->geometry, influence_radius, blend_cell,
      &(BlendTaskData){output->samples, regenerated->samples, influence_radius});
}

static void
generate_step_level(const MarkStep *step, int level) {
  if (level < step->feature->first_level) {
    wait_for_previous_step(step, level);
    step->output->levels[level] = mh_grid_ref(step->input->levels[level]);
  } else {
    g_autoptr(MhGrid) heights = regenerate_window(step, level, level, &step->input->levels[level]);
    mh_apply_mark_constraints(step->context, heights, level);
    /* As on the unmarked map, so that a river crosses a region in a valley instead of a gorge. */
    MhDrainageNetwork *network =
        step->context->region_count > 0 ? mh_breach_level(step->context, heights) : nullptr;
    g_clear_pointer(&network, mh_drainage_network_free);
    store_blended_level(step, level, heights);
  }
  complete_sync_stage(step, level);
}

/* A mark whose first level is MH_BASE_LEVEL lies on top of the sediment, not in the bedrock. */
static MhGrid *
apply_mark_over_sediment(const MarkStep *step) {
  wait_for_previous_step(step, SYNC_BEDROCK);
  step->output->bedrock = mh_grid_ref(step->input->bedrock);
  complete_sync_stage(step, SYNC_BEDROCK);
  return regenerate_window(step, MH_BASE_LEVEL, SYNC_COMPLETE, &step->input->levels[MH_BASE_LEVEL]);
}

/* Breaches `bedrock` in place, and returns a copy after the drainage stages. If `step` is not
 * nullptr, the next step is released in between. */
static MhGrid *
drain_bedrock(const MhBuildContext *context, MhGrid *bedrock, const MarkStep *step) {
  g_autoptr(MhDrainageNetwork) network = mh_breach_level(context, bedrock);
  if (step)
    complete_sync_stage(step, SYNC_BEDROCK);
  MhGrid *heights = mh_grid_copy(bedrock);
  if (network)
    mh_run_drainage_stages(context, network, heights, MH_BASE_LEVEL,
                           step ? get_step_window(step, MH_BASE_LEVEL)
                                : mh_grid_geometry_get_full_window(&heights->geometry));
  return heights;
}

static MhGrid *
regenerate_bedrock(const MarkStep *step) {
  step->output->bedrock =
      regenerate_window(step, MH_BASE_LEVEL, SYNC_BEDROCK, &step->input->bedrock);
  return drain_bedrock(step->context, step->output->bedrock, step);
}

typedef struct {
  const MhBuildContext *context;
  const GPtrArray *mark_order;
  GArray *pyramids;
  int first_step_index;
  float floor_shift;
  MhPipelineSync *sync;
} MarkStepTaskData;

static void
run_mark_step(int item_index, int, void *user_data) {
  const MarkStepTaskData *task = user_data;
  int step_index = task->first_step_index + item_index;
  g_autoptr(MhBuildContext) context =
      create_step_context(task->context, task->mark_order, step_index);
  context->floor_shift = task->floor_shift;
  MarkStep step = {
      .context = context,
      .feature = task->mark_order->pdata[step_index],
      .input = &g_array_index(task->pyramids, MhLevelPyramid, step_index),
      .output = &g_array_index(task->pyramids, MhLevelPyramid, step_index + 1),
      .sync = task->sync,
      .item_index = item_index,
  };

  for (int level = MH_FIRST_LEVEL; level < MH_BASE_LEVEL; level++)
    generate_step_level(&step, level);
  g_autoptr(MhGrid) heights = step.feature->first_level == MH_BASE_LEVEL
                                  ? apply_mark_over_sediment(&step)
                                  : regenerate_bedrock(&step);
  wait_for_previous_step(&step, SYNC_COMPLETE);
  store_blended_level(&step, MH_BASE_LEVEL, heights);
  mh_prune_level_pyramids(task->pyramids, step_index + 1);
  complete_sync_stage(&step, SYNC_COMPLETE);
}

static void
generate_unmarked_pyramid(const MhBuildContext *full_context, MhLevelPyramid *pyramid) {
  g_autoptr(MhBuildContext) context = mh_build_context_new_subset(full_context, nullptr, 0);
  MhGrid *heights = mh_generate_first_level(context);
  mh_apply_mark_constraints(context, heights, MH_FIRST_LEVEL); /* For the water mask. */
  for (int level = MH_FIRST_LEVEL; level < MH_BASE_LEVEL; level++) {
    /* The coarser the level at which a basin is breached, the wider its outlet valley. */
    if (mh_build_context_generates_valleys(context))
      mh_drainage_network_free(mh_breach_depressions_wide(context, heights));
    pyramid->levels[level] = heights;
    heights = mh_refine_whole_level(context, heights, level + 1);
    mh_apply_mark_constraints(context, heights, level + 1);
  }
  pyramid->bedrock = heights;
  pyramid->levels[MH_BASE_LEVEL] = drain_bedrock(context, heights, nullptr);
}

/* Returns the mean height in m that sediment adds and ice removes, weighted by its magnitude so
 * that the main valleys determine it. */
static float
measure_floor_shift(const MhLevelPyramid *pyramid) {
  float sum = 1e-6F;
  float squared_sum = 0;
  for (size_t i = 0, count = mh_grid_count_samples(pyramid->bedrock); i < count; i++) {
    float shift = pyramid->levels[MH_BASE_LEVEL]->samples[i] - pyramid->bedrock->samples[i];
    sum += fabsf(shift);
    squared_sum += shift * fabsf(shift);
  }
  return squared_sum / sum;
}

MhGrid *
mh_generate_coarse_levels(const MhBuildContext *context, MhLevelCache *cache) {
  g_autoptr(GPtrArray) mark_order = compute_mark_order(context);
  int complete_count = 0;
  g_autoptr(GArray) pyramids =
      mh_level_cache_lookup_pyramids(cache, context, mark_order, &complete_count);
  if (complete_count == 0)
    generate_unmarked_pyramid(context, &g_array_index(pyramids, MhLevelPyramid, complete_count++));
  int step_count = (int)pyramids->len - complete_count;
  g_autoptr(MhPipelineSync) sync = mh_pipeline_sync_new(step_count);
  MarkStepTaskData task = {
      .context = context,
      .mark_order = mark_order,
      .pyramids = pyramids,
      .first_step_index = complete_count - 1,
      .floor_shift = measure_floor_shift(&g_array_index(pyramids, MhLevelPyramid, 0)),
      .sync = sync,
  };
  mh_parallel_for(step_count, 1, run_mark_step, &task);
  if (cache)
    mh_level_cache_store_pyramids(cache, context, mark_order, pyramids);
  MhGrid *heights =
      mh_grid_copy(g_array_index(pyramids, MhLevelPyramid, mark_order->len).levels[MH_BASE_LEVEL]);
  mh_apply_mark_constraints(context, heights, MH_BASE_LEVEL);
  return heights;
}

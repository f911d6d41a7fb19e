/* A coarse-to-fine PatchMatch (Barnes et al. 2009) whose passes read only earlier passes.
 * No match is stored between levels: a level recovers the matches that formed its input by
 * searching a downsampled copy of it first. */
#include "terrain/exemplar/matching.h"

#include "base/noise.h"
#include "base/parallel.h"
#include "raster/resample.h"
#include "terrain/exemplar/lattice.h"

constexpr int MAX_ALIGNMENT_STEPS = 2;

/* Below these costs, a match is not aligned further, and no other is searched for. */
constexpr float NEGLIGIBLE_COST = 0.025F;
constexpr float ACCEPTABLE_COST = 0.07F;

/* The cost factors of a match that continues a parent's, and for each neighbour's that it
 * continues. They keep ridges and streams whole. */
constexpr float PARENT_COST_FACTOR = 0.7F;
constexpr float NEIGHBOUR_COST_FACTOR = 0.8F;

/* The search starts on a layer with at most this many samples, whose index is dense. */
constexpr size_t MAX_TOP_LAYER_SAMPLES = 30000;

constexpr float VOID_COST = 4;

/* In cells: poses closer than this lead to the same match. */
constexpr float SAME_POSE_DISTANCE = 0.7F;

/* In cells around the patch centres: the rotated patch, its blur and the downsampling filter. */
constexpr int FEATURE_HALO_CELLS = 6 + MH_FEATURE_BLUR_PASSES + 3;

constexpr int MAX_CANDIDATE_COUNT = 16;

typedef struct {
  const MhMatchParams *params;
  const MhExemplarLayer *layer;
  MhPatchFeatures features;
  MhGridWindow window;          /* Of the features. */
  const MhMatchField *parent;   /* On the next coarser layer; may be nullptr. */
  const MhMatchField *previous; /* From the previous pass; nullptr in the first. */
  MhMatchField *field;
} SearchTaskData;

/* The search for one patch. */
typedef struct {
  MhPatch target;
  const SearchTaskData *task;
  int tried_count;
  MhPose pose; /* On the map's features. */
  MhPose tried_poses[MAX_CANDIDATE_COUNT];
} Search;

/* A match, with its patch. */
typedef struct {
  MhMatch match;
  MhPatch patch;
} Candidate;

static bool
is_same_pose(MhPose a, MhPose b) {
  return a.handedness == b.handedness &&
         mh_square(a.x - b.x) + mh_square(a.y - b.y) +
                 mh_square(MH_PATCH_STRIDE) *
                     (mh_square(a.axis.x - b.axis.x) + mh_square(a.axis.y - b.axis.y)) <
             mh_square(SAME_POSE_DISTANCE);
}

/* Returns whether `pose` has replaced `best`. */
static bool
evaluate_pose(const Search *search, MhPose pose, Candidate *best) {
  const MhExemplarLayer *layer = search->task->layer;
  const MhGridGeometry *geometry = &layer->heights->geometry;
  pose.x = mh_clamp(pose.x, MH_PATCH_MARGIN, (float)geometry->column_count - 1 - MH_PATCH_MARGIN);
  pose.y = mh_clamp(pose.y, MH_PATCH_MARGIN, (float)geometry->row_count - 1 - MH_PATCH_MARGIN);
  MhPatch patch;
  mh_patch_sample(&patch, &layer->features, pose, layer->min_amplitude);
  float cost = mh_patch_compare(&search->target, &patch);
  if (layer->void_fractions)
    cost += VOID_COST * mh_grid_sample_at_cell(layer->void_fractions, pose.x, pose.y);
  if (cost >= best->match.cost)
    return false;
  *best = (Candidate){{pose, search->target.log_amplitude - patch.log_amplitude, cost}, patch};
  return true;
}

/* Returns false if a similar pose has been tried. */
static bool
add_tried_pose(Search *search, MhPose pose) {
  for (int i = 0; i < search->tried_count; i++)
    if (is_same_pose(pose, search->tried_poses[i]))
      return false;
  search->tried_poses[search->tried_count++] = pose;
  return true;
}

static void
align_candidate(const Search *search, Candidate *candidate) {
  if (candidate->match.cost == MH_UNBOUNDED || candidate->match.cost < NEGLIGIBLE_COST)
    return;
  MhPatchAligner aligner;
  mh_patch_aligner_init(&aligner, &search->target);
  for (int step = 0; step < MAX_ALIGNMENT_STEPS; step++)
    if (!evaluate_pose(search,
                       mh_patch_aligner_step(&aligner, &search->target, &candidate->patch,
                                             candidate->match.pose,
                                             !search->task->params->pyramid->is_oriented),
                       candidate))
      break;
}

static void
load_target(Search *search) {
  mh_patch_copy(&search->target, &search->task->features, search->pose,
                search->task->layer->min_amplitude);
}

static MhMatch
search_parents(Search *search, int i, int j) {
  Candidate best;
  best.match = (MhMatch){.cost = MH_UNBOUNDED};
  for (int parent_j = j >> 1; parent_j <= (j + 1) >> 1; parent_j++)
    for (int parent_i = i >> 1; parent_i <= (i + 1) >> 1; parent_i++) {
      const MhMatch *parent = mh_match_field_lookup(search->task->parent, parent_i, parent_j);
      MhPose pose = parent->pose;
      pose.x *= 2;
      pose.y *= 2;
      pose =
          mh_pose_translate(pose, (float)(MH_PATCH_STRIDE * (i - 2 * parent_i)) - MH_PATCH_OFFSET,
                            (float)(MH_PATCH_STRIDE * (j - 2 * parent_j)) - MH_PATCH_OFFSET);
      if (add_tried_pose(search, pose))
        evaluate_pose(search, pose, &best);
    }
  align_candidate(search, &best);
  return best.match;
}

static MhMatch
search_index(Search *search) {
  const MhMatchParams *params = search->task->params;
  MhAxis axis =
      params->pyramid->is_oriented ? params->crest_normal : mh_patch_compute_axis(&search->target);
  MhPatch rotated;
  mh_patch_sample(&rotated, &search->task->features, mh_pose_rotate(search->pose, axis),
                  search->task->layer->min_amplitude);
  MhDescriptor descriptors[2];
  mh_patch_describe(&rotated, &descriptors[0], &descriptors[1]);
  Candidate best;
  best.match = (MhMatch){.cost = MH_UNBOUNDED};
  for (int k = 0; k < 2; k++) {
    MhPose poses[MH_NEAREST_PATCH_COUNT];
    mh_patch_index_find_nearest(search->task->layer->index, &descriptors[k], poses);
    for (int n = 0; n < MH_NEAREST_PATCH_COUNT; n++) {
      poses[n].handedness = k ? -1 : 1;
      MhPose pose = mh_pose_rotate(poses[n], (MhAxis){axis.x, -axis.y});
      if (add_tried_pose(search, pose))
        evaluate_pose(search, pose, &best);
    }
  }
  align_candidate(search, &best);
  return best.match;
}

static MhMatch
find_first_match(Search *search, int i, int j) {
  load_target(search);
  MhMatch inherited = {.cost = MH_UNBOUNDED};
  if (search->task->parent)
    inherited = search_parents(search, i, j);
  if (!search->task->layer->index || inherited.cost < ACCEPTABLE_COST)
    return inherited;
  MhMatch found = search_index(search);
  return found.cost < PARENT_COST_FACTOR * inherited.cost ? found : inherited;
}

/* Returns the cost of `match`, reduced for each of `continuations` that it is near. */
static float
compute_coherent_cost(const MhMatch *match, const MhPose *continuations, int continuation_count) {
  float cost = match->cost;
  for (int i = 0; i < continuation_count; i++) {
    MhPose a = match->pose;
    MhPose b = continuations[i];
    if (a.handedness == b.handedness && mh_square(a.x - b.x) + mh_square(a.y - b.y) < 2 &&
        a.axis.x * b.axis.x + a.axis.y * b.axis.y > 0.9F)
      cost *= NEIGHBOUR_COST_FACTOR;
  }
  return cost;
}

static MhMatch
propagate_matches(Search *search, int i, int j) {
  static const int STEPS[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  const MhMatchField *previous = search->task->previous;
  MhPose continuations[G_N_ELEMENTS(STEPS)];
  int count = 0;
  for (size_t k = 0; k < G_N_ELEMENTS(STEPS); k++) {
    const MhMatch *neighbour = mh_match_field_lookup(previous, i + STEPS[k][0], j + STEPS[k][1]);
    if (neighbour)
      continuations[count++] =
          mh_pose_translate(neighbour->pose, (float)(-MH_PATCH_STRIDE * STEPS[k][0]),
                            (float)(-MH_PATCH_STRIDE * STEPS[k][1]));
  }
  MhMatch current = *mh_match_field_lookup(previous, i, j);
  add_tried_pose(search, current.pose);
  Candidate best;
  best.match = (MhMatch){.cost = MH_UNBOUNDED};
  for (int k = 0; k < count; k++)
    if (add_tried_pose(search, continuations[k])) {
      if (search->tried_count == 2)
        load_target(search);
      evaluate_pose(search, continuations[k], &best);
    }
  if (best.match.cost < 2 * current.cost)
    align_candidate(search, &best);
  return compute_coherent_cost(&best.match, continuations, count) <
                 compute_coherent_cost(&current, continuations, count)
             ? best.match
             : current;
}

static void
search_rows(int first, int end, void *user_data) {
  const SearchTaskData *task = user_data;
  MhGridWindow patches = task->field->patches;
  for (int j = patches.row + first; j < patches.row + end; j++)
    for (int i = patches.column; i < patches.end_column; i++) {
      Search search;
      search.task = task;
      search.tried_count = 0;
      search.pose = (MhPose){(float)(MH_PATCH_STRIDE * i - task->window.column) + MH_PATCH_OFFSET,
                             (float)(MH_PATCH_STRIDE * j - task->window.row) + MH_PATCH_OFFSET,
                             {1, 0},
                             1};
      *(MhMatch *)mh_match_field_lookup(task->field, i, j) =
          task->previous ? propagate_matches(&search, i, j) : find_first_match(&search, i, j);
    }
}

/* Sets task->field to new matches for `patches`. */
static void
run_search_pass(SearchTaskData *task, MhGridWindow patches) {
  size_t count =
      (size_t)(patches.end_column - patches.column) * (size_t)(patches.end_row - patches.row);
  task->field = g_malloc(sizeof(MhMatchField) + count * sizeof(MhMatch));
  task->field->patches = patches;
  mh_parallel_for(patches.end_row - patches.row, 2, search_rows, task);
}

/* The patches to match on one layer. */
typedef struct {
  MhGridWindow patches, bounds;
  MhGrid *heights;
} LayerPlan;

/* The second pass reads the neighbours of its patches. */
static MhGridWindow
get_first_pass_patches(const LayerPlan *plan) {
  return mh_grid_window_intersect(mh_lattice_grow_window(plan->patches, 1), plan->bounds);
}

static MhMatchField *
match_layer(const MhMatchParams *params, const MhExemplarLayer *layer, const LayerPlan *plan,
            const MhMatchField *parent) {
  g_auto(MhPatchFeatures) features =
      mh_compute_patch_features(plan->heights, params->base_height, params->relief);
  SearchTaskData task = {params, layer, features, mh_lattice_get_window(&plan->heights->geometry),
                         parent};
  run_search_pass(&task, get_first_pass_patches(plan));
  /* Without an index, neighbours have nothing to offer but the same parents. */
  if (layer->index) {
    g_autofree MhMatchField *previous = task.field;
    task.previous = previous;
    run_search_pass(&task, plan->patches);
  }
  return task.field;
}

/* Returns how many coarser layers are searched first: enough to reach a dense index. */
static int
count_parent_layers(const MhMatchParams *params) {
  const MhExemplarPyramid *pyramid = params->pyramid;
  int top = params->layer_index + 1;
  while (top < pyramid->layer_count &&
         mh_grid_count_samples(pyramid->layers[top].heights) > MAX_TOP_LAYER_SAMPLES)
    top++;
  return MIN(top, pyramid->layer_count - 1) - params->layer_index;
}

MhMatchField *
mh_match_patches(const MhGrid *heights, MhGridWindow patches, const MhMatchParams *params) {
  int top = count_parent_layers(params);
  /* Enough patches beyond the level for any window's halo. */
  MhGridWindow bounds = mh_lattice_grow_window(
      mh_lattice_coarsen_window(mh_lattice_get_window(&heights->geometry), MH_PATCH_STRIDE_SHIFT),
      1);
  LayerPlan plans[MH_MAX_EXEMPLAR_LAYERS] = {{mh_grid_window_intersect(patches, bounds), bounds}};
  for (int k = 1; k <= top; k++)
    plans[k] = (LayerPlan){mh_lattice_coarsen_window(get_first_pass_patches(&plans[k - 1]), 1),
                           mh_lattice_coarsen_window(plans[k - 1].bounds, 1)};
  MhGridWindow top_window = mh_lattice_grow_window(
      mh_lattice_refine_window(get_first_pass_patches(&plans[top]), MH_PATCH_STRIDE_SHIFT),
      FEATURE_HALO_CELLS);
  plans[0].heights = mh_lattice_extract_window(heights, mh_lattice_refine_window(top_window, top));
  for (int k = 1; k <= top; k++)
    plans[k].heights = mh_grid_downsample_2x(plans[k - 1].heights);

  MhMatchField *field = nullptr;
  for (int k = top; k >= 0; k--) {
    g_autofree MhMatchField *parent = field;
    field =
        match_layer(params, &params->pyramid->layers[params->layer_index + k], &plans[k], parent);
    mh_grid_unref(plans[k].heights);
  }
  return field;
}

#include "mesh/roam.h"

#include <string.h>

/* The priority queues are buckets of screen-space error: 8 per octave, from 2^-8 pixels. */
constexpr int BUCKET_SHIFT = 20;
constexpr int FIRST_BUCKET = (127 - 8) << 3;
constexpr int BUCKET_COUNT = 256;
constexpr int NONE = -1;

/* A split must outrank by this many buckets the merge that frees its triangles; otherwise the two
 * would alternate indefinitely. */
constexpr int HYSTERESIS_BUCKETS = 5;

/* Scales the error outside the view, which keeps some detail for when the camera turns. */
constexpr float OFF_SCREEN_WEIGHT = 0.05F;

/* A vertex may jump by this distance without visible popping. */
constexpr float MAX_POP_PIXELS = 0.25F;

constexpr int MORPH_COMPLETE = 255;

typedef struct {
  guint32 visit_tag; /* The frame number of the last visit, above the index of its mesh vertex. */
  guint8 is_split, is_merging;
  guint8 morph; /* From 0, on its edge, to MORPH_COMPLETE. */
  guint8 split_child_count;
} DiamondState;

constexpr int VERTEX_INDEX_BITS = 22;

typedef struct {
  gint16 x, y;
  int next;
} QueueEntry;

typedef struct {
  int heads[BUCKET_COUNT];
} BucketQueue;

struct MhRoam {
  MhRoamErrors *errors;
  DiamondState *diamonds;
  int triangle_count;
  int merging_count; /* Triangles that pending merges will remove. */
  guint32 frame_number;
  MhLodView view;
  float cos_half_fov; /* Cosine of half the diagonal field of view. */
  int morph_step;     /* Change of `morph` in this frame. */
  BucketQueue split_queue, merge_queue;
  QueueEntry *entries;
  int entry_count;
  int capacity; /* In triangles. */
  MhRoamMesh mesh;
};

MhRoam *
mh_roam_new(MhRoamErrors *errors) {
  MhRoam *roam = g_new(MhRoam, 1);
  int cell_count = errors->cell_count;
  *roam = (MhRoam){.errors = errors,
                   .diamonds =
                       g_new0(DiamondState, (size_t)(cell_count + 1) * (size_t)(cell_count + 1)),
                   .triangle_count = 2};
  for (int corner = 0; corner < 4; corner++)
    roam->diamonds[mh_roam_node_get_index(
                       (MhRoamNode){corner % 2 * cell_count, corner / 2 * cell_count}, cell_count)]
        .is_split = true;
  return roam;
}

void
mh_roam_set_errors(MhRoam *roam, MhRoamErrors *errors) {
  mh_roam_errors_free(roam->errors);
  roam->errors = errors;
}

void
mh_roam_free(MhRoam *roam) {
  mh_roam_errors_free(roam->errors);
  g_free(roam->diamonds);
  g_free(roam->entries);
  g_free(roam->mesh.vertices);
  g_free(roam->mesh.indices);
  g_free(roam);
}

/* Returns an upper bound on the error of a diamond, in pixels. */
MH_INLINE float
compute_screen_error(const MhRoam *roam, MhRoamNode node, int index) {
  const MhLodView *view = &roam->view;
  MhRoamDiamond bounds = roam->errors->diamonds[index];
  MhVertex offset = {(float)node.x * roam->errors->cell_size_x - view->eye.x,
                     (float)node.y * roam->errors->cell_size_y - view->eye.y,
                     bounds.z - view->eye.z};
  float distance = sqrtf(offset.x * offset.x + offset.y * offset.y + offset.z * offset.z);
  float depth =
      offset.x * view->forward.x + offset.y * view->forward.y + offset.z * view->forward.z;
  float min_depth =
      mh_max(mh_max(depth - bounds.radius, (distance - bounds.radius) * roam->cos_half_fov),
             1e-3F * bounds.radius);
  /* A displacement projects larger at the corners of the viewport than at its centre. */
  float error = bounds.error * view->focal_length / (min_depth * roam->cos_half_fov);
  return depth + 1.6F * bounds.radius < distance * roam->cos_half_fov ? OFF_SCREEN_WEIGHT * error
                                                                      : error;
}

MH_INLINE int
get_bucket_index(float error) {
  int bits = 0;
  memcpy(&bits, &error, sizeof bits);
  return CLAMP((bits >> BUCKET_SHIFT) - FIRST_BUCKET, 0, BUCKET_COUNT - 1);
}

MH_INLINE void
enqueue_node(MhRoam *roam, BucketQueue *queue, MhRoamNode node, float error) {
  int *head = &queue->heads[get_bucket_index(error)];
  roam->entries[roam->entry_count] = (QueueEntry){(gint16)node.x, (gint16)node.y, *head};
  *head = roam->entry_count++;
}

MH_INLINE void
queue_split_candidate(MhRoam *roam, MhRoamNode node, int index) {
  float error = compute_screen_error(roam, node, index);
  if (error > roam->view.error_tolerance)
    enqueue_node(roam, &roam->split_queue, node, error);
}

MH_INLINE int
count_triangles(const MhRoam *roam, MhRoamNode node) {
  return node.x % roam->errors->cell_count == 0 || node.y % roam->errors->cell_count == 0 ? 1 : 2;
}

/* Returns nullptr if the parent is outside the grid. */
MH_INLINE DiamondState *
get_parent(const MhRoam *roam, MhRoamNode node, int parent_index, MhRoamNode *parent) {
  MhRoamNode axis = mh_roam_node_get_axis(node);
  *parent = parent_index ? (MhRoamNode){node.x + axis.y, node.y - axis.x}
                         : (MhRoamNode){node.x - axis.y, node.y + axis.x};
  int index = mh_roam_node_get_index(*parent, roam->errors->cell_count);
  return index < 0 ? nullptr : &roam->diamonds[index];
}

/* Returns an upper bound on the triangles that a split adds, including forced splits. */
static int // NOLINTNEXTLINE(misc-no-recursion): no deeper than the tree
count_forced_triangles(const MhRoam *roam, MhRoamNode node) {
  int count = count_triangles(roam, node);
  for (int parent_index = 0; parent_index < 2; parent_index++) {
    MhRoamNode parent;
    const DiamondState *diamond = get_parent(roam, node, parent_index, &parent);
    count += diamond && !diamond->is_split ? count_forced_triangles(roam, parent) : 0;
  }
  return count;
}

/* Both triangles of a diamond must exist before it is split, so unsplit parents are split first.
 * This prevents cracks. */
static void // NOLINTNEXTLINE(misc-no-recursion): no deeper than the tree
split_diamond(MhRoam *roam, MhRoamNode node) {
  for (int parent_index = 0; parent_index < 2; parent_index++) {
    MhRoamNode parent;
    DiamondState *diamond = get_parent(roam, node, parent_index, &parent);
    if (!diamond)
      continue;
    if (!diamond->is_split)
      split_diamond(roam, parent);
    diamond->split_child_count++;
    diamond->is_merging = false;
  }
  int cell_count = roam->errors->cell_count;
  roam->diamonds[mh_roam_node_get_index(node, cell_count)] = (DiamondState){.is_split = true};
  roam->triangle_count += count_triangles(roam, node);
  roam->mesh.has_converged = false;
  for (int i = 0; i < 4; i++) {
    MhRoamNode child = mh_roam_node_get_child(node, i);
    int index = mh_roam_node_get_index(child, cell_count);
    if (index >= 0 && !roam->diamonds[index].is_split)
      queue_split_candidate(roam, child, index);
  }
}

/* Starts to morph a diamond back onto its edge, or removes it if the remaining pop is invisible. */
static void
merge_diamond(MhRoam *roam, MhRoamNode node, int index) {
  DiamondState *diamond = &roam->diamonds[index];
  if (diamond->split_child_count > 0)
    return;
  roam->mesh.has_converged = false;
  diamond->is_merging = true;
  if (compute_screen_error(roam, node, index) * (float)diamond->morph >
      MAX_POP_PIXELS * MORPH_COMPLETE) {
    roam->merging_count += count_triangles(roam, node);
    return;
  }
  *diamond = (DiamondState){0};
  roam->triangle_count -= count_triangles(roam, node);
  for (int parent_index = 0; parent_index < 2; parent_index++) {
    MhRoamNode parent;
    DiamondState *parent_diamond = get_parent(roam, node, parent_index, &parent);
    if (parent_diamond)
      parent_diamond->split_child_count--;
  }
}

typedef struct {
  MhRoamNode node;
  guint32 vertex_index;
} TriangleVertex;

static guint32
add_vertex(MhRoam *roam, MhRoamNode node, float z) {
  roam->mesh.vertices[roam->mesh.vertex_count] = (MhVertex){
      (float)node.x * roam->errors->cell_size_x, (float)node.y * roam->errors->cell_size_y, z};
  return (guint32)roam->mesh.vertex_count++;
}

/* Advances the morph of a vertex, and queues its diamond for merging if no child is split. */
MH_INLINE guint32
add_morphed_vertex(MhRoam *roam, MhRoamNode node, int index, float edge_z) {
  DiamondState *diamond = &roam->diamonds[index];
  int morph = diamond->morph + (diamond->is_merging ? -roam->morph_step : roam->morph_step);
  diamond->morph = (guint8)CLAMP(morph, 0, MORPH_COMPLETE);
  roam->mesh.has_converged &= diamond->morph == MORPH_COMPLETE;
  if (diamond->split_child_count == 0)
    enqueue_node(roam, &roam->merge_queue, node,
                 diamond->is_merging ? 0 : compute_screen_error(roam, node, index));
  return add_vertex(
      roam, node,
      mh_lerp(edge_z, roam->errors->diamonds[index].z, (float)diamond->morph / MORPH_COMPLETE));
}

/* Emits the leaf triangles under a triangle, and queues the split and merge candidates. */
static void // NOLINTNEXTLINE(misc-no-recursion): no deeper than the tree
traverse_triangle(MhRoam *roam, TriangleVertex apex, TriangleVertex left, TriangleVertex right) {
  MhRoamNode sum = {left.node.x + right.node.x, left.node.y + right.node.y};
  if (!((sum.x | sum.y) & 1)) {
    MhRoamNode midpoint = {sum.x / 2, sum.y / 2};
    int index = midpoint.y * (roam->errors->cell_count + 1) + midpoint.x;
    DiamondState *diamond = &roam->diamonds[index];
    if (diamond->visit_tag >> VERTEX_INDEX_BITS != roam->frame_number) {
      diamond->visit_tag = roam->frame_number << VERTEX_INDEX_BITS;
      if (diamond->is_split)
        diamond->visit_tag |= add_morphed_vertex(
            roam, midpoint, index,
            (roam->mesh.vertices[left.vertex_index].z + roam->mesh.vertices[right.vertex_index].z) /
                2);
      else
        queue_split_candidate(roam, midpoint, index);
    }
    if (diamond->is_split) {
      TriangleVertex new_apex = {midpoint, diamond->visit_tag & ((1U << VERTEX_INDEX_BITS) - 1)};
      traverse_triangle(roam, new_apex, apex, left);
      traverse_triangle(roam, new_apex, right, apex);
      return;
    }
  }
  memcpy(roam->mesh.indices + 3 * (size_t)roam->mesh.triangle_count++,
         (guint32[]){apex.vertex_index, left.vertex_index, right.vertex_index},
         3 * sizeof(guint32));
}

static void
start_frame(MhRoam *roam, const MhLodView *view, float elapsed_seconds) {
  int cell_count = roam->errors->cell_count;
  if (roam->capacity < view->max_triangles) {
    roam->capacity = view->max_triangles;
    roam->entries = g_renew(QueueEntry, roam->entries, 6 * (size_t)roam->capacity);
    roam->mesh.vertices = g_renew(MhVertex, roam->mesh.vertices, roam->capacity + 4);
    roam->mesh.indices = g_renew(guint32, roam->mesh.indices, 3 * (size_t)roam->capacity);
  }
  if (++roam->frame_number == 1U << (32 - VERTEX_INDEX_BITS)) {
    roam->frame_number = 1;
    for (int i = 0; i < (cell_count + 1) * (cell_count + 1); i++)
      roam->diamonds[i].visit_tag = 0;
  }
  roam->view = *view;
  roam->cos_half_fov = view->focal_length / mh_hypot(view->focal_length, view->half_diagonal);
  roam->morph_step = (int)ceilf(MORPH_COMPLETE * mh_min(elapsed_seconds / MH_MORPH_DURATION, 1));
  roam->entry_count = roam->merging_count = roam->mesh.vertex_count = roam->mesh.triangle_count = 0;
  roam->mesh.has_converged = true;
  memset(&roam->split_queue, NONE, sizeof roam->split_queue);
  memset(&roam->merge_queue, NONE, sizeof roam->merge_queue);
}

static MhRoamNode
dequeue_node(MhRoam *roam, BucketQueue *queue, int bucket) {
  QueueEntry entry = roam->entries[queue->heads[bucket]];
  queue->heads[bucket] = entry.next;
  return (MhRoamNode){entry.x, entry.y};
}

/* Merges the diamond with the smallest error, if its bucket is below `end_bucket`. */
static bool
merge_lowest_priority(MhRoam *roam, int *min_bucket, int end_bucket) {
  while (*min_bucket < end_bucket && roam->merge_queue.heads[*min_bucket] == NONE)
    ++*min_bucket;
  if (*min_bucket >= end_bucket)
    return false;
  MhRoamNode node = dequeue_node(roam, &roam->merge_queue, *min_bucket);
  merge_diamond(roam, node, mh_roam_node_get_index(node, roam->errors->cell_count));
  return true;
}

/* Whether a parent is still split. A merge may have removed it since `node` was queued. */
static bool
is_reachable(const MhRoam *roam, MhRoamNode node) {
  MhRoamNode parent;
  const DiamondState *first = get_parent(roam, node, 0, &parent);
  const DiamondState *second = get_parent(roam, node, 1, &parent);
  return (first && first->is_split) || (second && second->is_split);
}

static void
process_queues(MhRoam *roam) {
  int max_triangles = roam->view.max_triangles;
  int min_bucket = 0;
  while (merge_lowest_priority(roam, &min_bucket,
                               get_bucket_index(roam->view.error_tolerance) - HYSTERESIS_BUCKETS))
    continue;
  roam->mesh.max_error = roam->view.error_tolerance;
  int deferred_count = 0; /* Triangles of splits that wait for pending merges. */
  for (int max_bucket = BUCKET_COUNT - 1; max_bucket >= 0;) {
    if (roam->split_queue.heads[max_bucket] == NONE) {
      max_bucket--;
      continue;
    }
    MhRoamNode node = dequeue_node(roam, &roam->split_queue, max_bucket);
    int index = mh_roam_node_get_index(node, roam->errors->cell_count);
    if (roam->diamonds[index].is_split || !is_reachable(roam, node))
      continue;
    int cost = count_forced_triangles(roam, node);
    while (roam->triangle_count + cost + deferred_count - roam->merging_count > max_triangles &&
           merge_lowest_priority(roam, &min_bucket, max_bucket - HYSTERESIS_BUCKETS))
      continue;
    if (roam->triangle_count + cost <= max_triangles) {
      int first_new_entry = roam->entry_count;
      split_diamond(roam, node);
      for (int i = first_new_entry; i < roam->entry_count; i++) {
        MhRoamNode child = {roam->entries[i].x, roam->entries[i].y};
        max_bucket = MAX(
            max_bucket, get_bucket_index(compute_screen_error(
                            roam, child, mh_roam_node_get_index(child, roam->errors->cell_count))));
      }
      continue;
    }
    /* Other errors in this bucket may be larger by up to its width. */
    roam->mesh.max_error =
        mh_max(roam->mesh.max_error, 1.125F * compute_screen_error(roam, node, index));
    deferred_count += cost;
    if (min_bucket >= max_bucket - HYSTERESIS_BUCKETS)
      return;
  }
}

const MhRoamMesh *
mh_roam_update(MhRoam *roam, const MhLodView *view, float elapsed_seconds) {
  int cell_count = roam->errors->cell_count;
  start_frame(roam, view, elapsed_seconds);
  TriangleVertex corners[4];
  for (int i = 0; i < 4; i++) {
    MhRoamNode node = {i % 2 * cell_count, i / 2 * cell_count};
    corners[i] = (TriangleVertex){
        node,
        add_vertex(roam, node, roam->errors->diamonds[mh_roam_node_get_index(node, cell_count)].z)};
  }
  traverse_triangle(roam, corners[2], corners[3], corners[0]);
  traverse_triangle(roam, corners[1], corners[0], corners[3]);
  /* A split or merge does not change the shape at first, so the mesh may lag it by one frame. */
  process_queues(roam);
  return &roam->mesh;
}

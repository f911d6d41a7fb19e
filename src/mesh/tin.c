/* Greedy insertion into a Delaunay triangulation (Garland and Heckbert 1995): the sample with the
 * largest error becomes the next vertex. The priority queue consists of buckets of nearly equal
 * error, which has better memory locality than a heap. */
#include "mesh/tin.h"

#include "mesh/triangle-error.h"

#include <string.h>

/* The bucket index is the high bits of the error as a float: 32 buckets per octave. */
constexpr int BUCKET_SHIFT = 18;
constexpr int BUCKET_COUNT = 1 << (31 - BUCKET_SHIFT);

constexpr int NONE = -1;
constexpr int INSERTIONS_PER_REPORT = 4096;

/* Half-edge 3 t + i runs from vertex i of triangle t to its next vertex. */
typedef struct {
  MhSampleCoord vertices[3];
  int twins[3]; /* The opposite half-edge, or NONE on the boundary. */
  MhTriangleError error;
  int previous, next; /* Links in the list of its bucket. */
  int bucket;         /* NONE if it is not queued. */
  bool is_stale;
} Triangle;

typedef struct {
  int *items;
  int count;
} Stack;

typedef struct {
  const MhGrid *heights;
  float error_tolerance; /* In m. */
  Triangle *triangles;
  int triangle_count, capacity;
  int boundary_edge_count;
  int buckets[BUCKET_COUNT];
  int max_bucket;
  Stack stale_triangles; /* Their errors must be recomputed. */
  Stack flip_candidates; /* Triangles whose edge 0 needs the Delaunay test. */
} Tin;

MH_INLINE int
get_next_edge(int edge) {
  return edge % 3 == 2 ? edge - 2 : edge + 1;
}

MH_INLINE MhSampleCoord
get_edge_origin(const Tin *tin, int edge) {
  return tin->triangles[edge / 3].vertices[edge % 3];
}

MH_INLINE int
get_twin_edge(const Tin *tin, int edge) {
  return tin->triangles[edge / 3].twins[edge % 3];
}

MH_INLINE int
get_bucket_index(float error) {
  int bits = 0;
  memcpy(&bits, &error, sizeof bits);
  return bits >> BUCKET_SHIFT;
}

static void
remove_from_bucket(Tin *tin, Triangle *triangle) {
  if (triangle->bucket == NONE)
    return;
  if (triangle->previous == NONE)
    tin->buckets[triangle->bucket] = triangle->next;
  else
    tin->triangles[triangle->previous].next = triangle->next;
  if (triangle->next != NONE)
    tin->triangles[triangle->next].previous = triangle->previous;
  triangle->bucket = NONE;
}

static void
update_stale_errors(Tin *tin) {
  for (int i = 0; i < tin->stale_triangles.count; i++) {
    int index = tin->stale_triangles.items[i];
    Triangle *triangle = &tin->triangles[index];
    triangle->is_stale = false;
    triangle->error = mh_triangle_compute_error(tin->heights, triangle->vertices);
    if (triangle->error.max_error <= tin->error_tolerance)
      continue;
    triangle->bucket = get_bucket_index(triangle->error.max_error);
    triangle->previous = NONE;
    triangle->next = tin->buckets[triangle->bucket];
    if (triangle->next != NONE)
      tin->triangles[triangle->next].previous = index;
    tin->buckets[triangle->bucket] = index;
    tin->max_bucket = MAX(tin->max_bucket, triangle->bucket);
  }
  tin->stale_triangles.count = 0;
}

static int
add_triangle(Tin *tin) {
  if (tin->triangle_count == tin->capacity) {
    tin->capacity = MAX(2 * tin->capacity, 1024);
    tin->triangles = g_renew(Triangle, tin->triangles, tin->capacity);
    tin->stale_triangles.items = g_renew(int, tin->stale_triangles.items, tin->capacity);
    tin->flip_candidates.items = g_renew(int, tin->flip_candidates.items, tin->capacity);
  }
  tin->triangles[tin->triangle_count] = (Triangle){.bucket = NONE};
  return tin->triangle_count++;
}

MH_INLINE void
link_twins(Tin *tin, int edge, int twin) {
  tin->triangles[edge / 3].twins[edge % 3] = twin;
  if (twin != NONE)
    tin->triangles[twin / 3].twins[twin % 3] = edge;
}

/* An edge of the cavity in which a new vertex is inserted. */
typedef struct {
  MhSampleCoord from, to;
  int twin;
} CavityEdge;

MH_INLINE CavityEdge
get_cavity_edge(const Tin *tin, int edge) {
  return (CavityEdge){get_edge_origin(tin, edge), get_edge_origin(tin, get_next_edge(edge)),
                      get_twin_edge(tin, edge)};
}

/* Overwrites `triangles` with a fan from `apex` to `edges`, each of which becomes edge 0. The
 * caller links the two ends of the fan. */
MH_INLINE void
build_fan(Tin *tin, MhSampleCoord apex, const CavityEdge *edges, const int *triangles, int count) {
  for (int i = 0; i < count; i++) {
    Triangle *triangle = &tin->triangles[triangles[i]];
    remove_from_bucket(tin, triangle);
    if (!triangle->is_stale)
      tin->stale_triangles.items[tin->stale_triangles.count++] = triangles[i];
    *triangle = (Triangle){.vertices = {edges[i].from, edges[i].to, apex},
                           .twins = {NONE, NONE, NONE},
                           .bucket = NONE,
                           .is_stale = true};
    link_twins(tin, 3 * triangles[i], edges[i].twin);
    if (i > 0)
      link_twins(tin, 3 * triangles[i] + 2, 3 * triangles[i - 1] + 1);
    tin->flip_candidates.items[tin->flip_candidates.count++] = triangles[i];
  }
}

static bool
is_in_circumcircle(const MhSampleCoord vertices[3], MhSampleCoord point) {
  gint64 sum = 0;
  for (int i = 0; i < 3; i++) {
    gint64 x = vertices[i].column - point.column;
    gint64 y = vertices[i].row - point.row;
    sum += (x * x + y * y) *
           mh_triangle_get_orientation(point, vertices[(i + 1) % 3], vertices[(i + 2) % 3]);
  }
  return sum > 0;
}

/* Flips the edges opposite the new vertex until the triangulation is Delaunay. */
static void
restore_delaunay(Tin *tin) {
  while (tin->flip_candidates.count > 0) {
    int index = tin->flip_candidates.items[--tin->flip_candidates.count];
    const Triangle old = tin->triangles[index];
    if (old.twins[0] == NONE)
      continue;
    int opposite_edge = get_next_edge(old.twins[0]);
    CavityEdge edges[] = {get_cavity_edge(tin, opposite_edge),
                          get_cavity_edge(tin, get_next_edge(opposite_edge))};
    if (!is_in_circumcircle(old.vertices, edges[0].to))
      continue;
    build_fan(tin, old.vertices[2], edges, (const int[]){index, opposite_edge / 3}, 2);
    link_twins(tin, 3 * index + 2, old.twins[2]);
    link_twins(tin, opposite_edge / 3 * 3 + 1, old.twins[1]);
  }
}

/* Returns the edge of a triangle on which its sample of maximum error lies, or NONE. */
static int
find_split_edge(const Tin *tin, int index) {
  for (int edge = 3 * index; edge < 3 * index + 3; edge++)
    if (mh_triangle_get_orientation(get_edge_origin(tin, edge),
                                    get_edge_origin(tin, get_next_edge(edge)),
                                    tin->triangles[index].error.position) == 0)
      return edge;
  return NONE;
}

static void
insert_vertex(Tin *tin, int index) {
  MhSampleCoord apex = tin->triangles[index].error.position;
  int split_edge = find_split_edge(tin, index);
  int split_twin = split_edge == NONE ? NONE : get_twin_edge(tin, split_edge);
  int first = split_edge == NONE ? 3 * index : get_next_edge(split_edge);
  CavityEdge edges[4] = {get_cavity_edge(tin, first), get_cavity_edge(tin, get_next_edge(first))};
  int triangles[4] = {index, add_triangle(tin)};
  int count = 2;
  if (split_edge == NONE) {
    edges[count++] = get_cavity_edge(tin, first + 2);
  } else if (split_twin != NONE) {
    triangles[count] = split_twin / 3;
    edges[count++] = get_cavity_edge(tin, get_next_edge(split_twin));
    edges[count++] = get_cavity_edge(tin, get_next_edge(get_next_edge(split_twin)));
  }
  if (count > 2)
    triangles[count - 1] = add_triangle(tin);
  build_fan(tin, apex, edges, triangles, count);
  if (count > 2)
    link_twins(tin, 3 * index + 2, 3 * triangles[count - 1] + 1);
  tin->boundary_edge_count += count == 2;
  restore_delaunay(tin);
  update_stale_errors(tin);
}

static void
init_triangulation(Tin *tin) {
  int16_t last_column = (int16_t)(tin->heights->geometry.column_count - 1);
  int16_t last_row = (int16_t)(tin->heights->geometry.row_count - 1);
  memset(tin->buckets, NONE, sizeof tin->buckets);
  int triangles[] = {add_triangle(tin), add_triangle(tin)};
  build_fan(tin, (MhSampleCoord){0, 0},
            (const CavityEdge[]){{{0, last_row}, {last_column, last_row}, NONE},
                                 {{last_column, last_row}, {last_column, 0}, NONE}},
            triangles, 2);
  tin->boundary_edge_count = 4;
  tin->flip_candidates.count = 0;
  update_stale_errors(tin);
}

static bool
refine_triangulation(Tin *tin, MhTinLimits limits, MhProgress *progress, GError **error) {
  int first_bucket = tin->max_bucket;
  int last_bucket = get_bucket_index(tin->error_tolerance);
  for (int inserted = 1;; inserted++) {
    while (tin->max_bucket != 0 && tin->buckets[tin->max_bucket] == NONE)
      tin->max_bucket--;
    int worst_triangle = tin->buckets[tin->max_bucket];
    if (worst_triangle == NONE)
      return true;
    int split_edge = find_split_edge(tin, worst_triangle);
    int is_on_boundary = split_edge != NONE && get_twin_edge(tin, split_edge) == NONE;
    if (tin->triangle_count + 2 - is_on_boundary +
            (limits.is_solid
                 ? MH_FACES_PER_BOUNDARY_EDGE * (tin->boundary_edge_count + is_on_boundary)
                 : 0) >
        limits.max_faces)
      return true;
    insert_vertex(tin, worst_triangle);
    if (inserted % INSERTIONS_PER_REPORT != 0)
      continue;
    double error_progress = (first_bucket - tin->max_bucket) / (first_bucket - last_bucket + 1.0);
    if (!mh_progress_report(
            progress, fmax(pow(error_progress, 4), (double)tin->triangle_count / limits.max_faces),
            error))
      return false;
  }
}

/* Assigns each vertex its index by traversing the triangles around it. */
static MhMesh *
convert_to_mesh(Tin *tin) {
  const MhGridGeometry *geometry = &tin->heights->geometry;
  MhMesh *mesh =
      mh_mesh_new((tin->triangle_count + tin->boundary_edge_count) / 2 + 1, tin->triangle_count);
  mesh->face_count = tin->triangle_count;
  for (int i = 0; i < tin->triangle_count; i++)
    mesh->faces[i] = (MhFace){{NONE, NONE, NONE}};
  /* Only a traversal from a boundary edge reaches every triangle of a boundary vertex, so those
   * come first. */
  for (int pass = 0; pass < 2; pass++)
    for (int first = 0; first < 3 * tin->triangle_count; first++) {
      if (pass == 0 ? get_twin_edge(tin, first) != NONE
                    : mesh->faces[first / 3].indices[first % 3] != NONE)
        continue;
      int edge = first;
      do {
        mesh->faces[edge / 3].indices[edge % 3] = mesh->vertex_count;
        edge = get_twin_edge(tin, get_next_edge(get_next_edge(edge)));
      } while (edge != NONE && edge != first);
      MhSampleCoord position = get_edge_origin(tin, first);
      mesh->vertices[mesh->vertex_count++] =
          mh_vertex_from_sample(geometry, position.column, position.row,
                                mh_grid_get_row(tin->heights, position.row)[position.column]);
    }
  return mesh;
}

MhMesh *
mh_mesh_new_tin(const MhGrid *heights, MhTinLimits limits, float *max_error, MhProgress *progress,
                GError **error) {
  /* The error bound must hold after rounding to float, here and in the exported file. */
  MhRange range = mh_grid_compute_range(heights);
  float rounding_error = 1e-6F * mh_max(fabsf(range.min), fabsf(range.max));
  g_autofree Tin *tin = g_new(Tin, 1);
  *tin = (Tin){.heights = heights,
               .error_tolerance =
                   mh_max(0.999F * (float)limits.max_error - rounding_error, rounding_error)};
  init_triangulation(tin);
  MhMesh *mesh =
      refine_triangulation(tin, limits, progress, error) ? convert_to_mesh(tin) : nullptr;
  *max_error = 0;
  for (int i = 0; i < tin->triangle_count; i++)
    *max_error = mh_max(*max_error, tin->triangles[i].error.max_error);
  g_free(tin->triangles);
  g_free(tin->stale_triangles.items);
  g_free(tin->flip_candidates.items);
  return mesh;
}

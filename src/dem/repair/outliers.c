#include "dem/repair/outliers.h"

#include <stdlib.h>

/* A larger cluster is terrain, such as a tower or the top of a cliff. */
constexpr int MAX_CLUSTER_SIZE = 9;
constexpr int MAX_NEIGHBOUR_COUNT = 8 * MAX_CLUSTER_SIZE;

/* An outlier exceeds its neighbours by this many times their own spread. */
constexpr float MIN_SPREAD_RATIO = 6;

typedef struct {
  int count;
  size_t indices[MAX_NEIGHBOUR_COUNT];
} IndexSet;

static void
add_index(IndexSet *set, size_t index) {
  for (int i = 0; i < set->count; i++)
    if (set->indices[i] == index)
      return;
  set->indices[set->count++] = index;
}

/* Collects the connected samples from `seed` on for which sign * height exceeds `level`, and their
 * other neighbours. Returns false if they are more than MAX_CLUSTER_SIZE. */
static bool
find_cluster(const MhGrid *heights, size_t seed, float sign, float level, IndexSet *cluster,
             IndexSet *neighbours) {
  const MhGridGeometry *geometry = &heights->geometry;
  cluster->count = neighbours->count = 0;
  add_index(cluster, seed);
  for (int i = 0; i < cluster->count; i++) {
    int column = (int)(cluster->indices[i] % (size_t)geometry->column_count);
    int row = (int)(cluster->indices[i] / (size_t)geometry->column_count);
    for (int y = MAX(row - 1, 0); y < MIN(row + 2, geometry->row_count); y++)
      for (int x = MAX(column - 1, 0); x < MIN(column + 2, geometry->column_count); x++) {
        size_t index = (size_t)y * (size_t)geometry->column_count + (size_t)x;
        if (!isnan(heights->samples[index]))
          add_index(sign * heights->samples[index] > level ? cluster : neighbours, index);
      }
    if (cluster->count > MAX_CLUSTER_SIZE)
      return false;
  }
  return true;
}

/* Tests whether `seed` is an outlier among neighbours near the height `base`. */
static size_t
repair_cluster(MhGrid *heights, size_t seed, float base, float min_jump) {
  float *samples = heights->samples;
  float sign = samples[seed] > base ? 1 : -1;
  IndexSet cluster;
  IndexSet neighbours;
  if (!find_cluster(heights, seed, sign, sign * base + min_jump, &cluster, &neighbours) ||
      neighbours.count < 3)
    return 0;
  float values[MAX_NEIGHBOUR_COUNT];
  for (int i = 0; i < neighbours.count; i++)
    values[i] = sign * samples[neighbours.indices[i]];
  qsort(values, (size_t)neighbours.count, sizeof *values, mh_compare_floats);
  float median = values[neighbours.count / 2];
  float extreme = values[neighbours.count - 1];
  /* A wider feature can be higher and still be real. */
  float required_jump = mh_max(min_jump * powf((float)cluster.count, 2.0F / 3),
                               MIN_SPREAD_RATIO * (extreme - median));
  for (int i = 0; i < cluster.count; i++)
    if (sign * samples[cluster.indices[i]] - extreme < required_jump)
      return 0;
  for (int i = 0; i < cluster.count; i++)
    samples[cluster.indices[i]] = sign * median;
  return (size_t)cluster.count;
}

MH_VECTORISED static bool
has_jump(const float *row, int column_count, float min_jump) {
  int jump_count = 0;
#pragma omp simd reduction(+ : jump_count)
  for (int i = 1; i < column_count; i++)
    jump_count += fabsf(row[i] - row[i - 1]) > min_jump;
  return jump_count > 0;
}

size_t
mh_outliers_repair(MhGrid *heights, double cell_size) {
  /* Rock towers are up to 10 times as high as they are wide, and sea stacks reach about 250 m. In
   * coarse data one cell can hold a whole volcano, with slopes of up to 1 in 2. */
  float min_jump = (float)fmax(CLAMP(10 * cell_size, 100, 250), cell_size / 2);
  size_t column_count = (size_t)heights->geometry.column_count;
  size_t repaired_count = 0;
  for (int row = 0; row < heights->geometry.row_count; row++) {
    const float *z = mh_grid_get_row(heights, row);
    if (!has_jump(z, heights->geometry.column_count, min_jump))
      continue;
    for (size_t i = 1; i < column_count; i++)
      for (size_t side = 0; side < 2 && fabsf(z[i] - z[i - 1]) > min_jump; side++)
        repaired_count += repair_cluster(heights, (size_t)row * column_count + i - side,
                                         z[i - 1 + side], min_jump);
  }
  return repaired_count;
}

#include "mesh/triangle-error.h"

/* The last vector of a row may read into the padding of the grid. */
constexpr int LANE_COUNT = MH_GRID_PADDING_SAMPLES;

typedef float FloatVector __attribute__((vector_size(4 * LANE_COUNT), aligned(4), may_alias));
typedef int IntVector __attribute__((vector_size(4 * LANE_COUNT)));

/* The column at which an edge crosses successive rows, in 32.32 fixed point. */
typedef struct {
  int64_t column, step;
} Edge;

/* A crossing that is not on a sample is at least 2^-14 from it; accumulated rounding is less. */
constexpr int64_t FIXED_ONE = (int64_t)1 << 32;
constexpr int64_t FIXED_EPSILON = (int64_t)1 << 16;

MH_INLINE Edge
create_edge(MhSampleCoord from, MhSampleCoord to) {
  return (Edge){from.column * FIXED_ONE, (int64_t)((double)((to.column - from.column) * FIXED_ONE) /
                                                   MAX(to.row - from.row, 1))};
}

MH_INLINE void
sort_by_row(MhSampleCoord *a, MhSampleCoord *b) {
  MhSampleCoord upper = a->row <= b->row ? *a : *b;
  *b = a->row <= b->row ? *b : *a;
  *a = upper;
}

MH_INLINE float
get_height(const MhGrid *heights, MhSampleCoord sample) {
  return mh_grid_get_row(heights, sample.row)[sample.column];
}

MH_VECTORISED static MhTriangleError
rasterise_errors(const MhGrid *heights, MhSampleCoord a, MhSampleCoord b, MhSampleCoord c) {
  static const IntVector LANE_INDICES = {0, 1, 2, 3, 4, 5, 6, 7};
  sort_by_row(&a, &b);
  sort_by_row(&b, &c);
  sort_by_row(&a, &b);
  float height_a = get_height(heights, a);
  double rise_to_b = get_height(heights, b) - height_a;
  double rise_to_c = get_height(heights, c) - height_a;
  double inverse_area = 1.0 / mh_triangle_get_orientation(a, b, c);
  double slope_x = (rise_to_c * (b.row - a.row) - rise_to_b * (c.row - a.row)) * inverse_area;
  double slope_y =
      (rise_to_b * (c.column - a.column) - rise_to_c * (b.column - a.column)) * inverse_area;
  FloatVector lane_rise = __builtin_convertvector(LANE_INDICES, FloatVector) * (float)slope_x;

  /* Non-negative floats have the same order as their bit patterns. */
  IntVector max_errors = {0};
  IntVector positions = {0};
  Edge long_edge = create_edge(a, c);
  Edge short_edge = create_edge(a, b);
  for (int row = a.row; row <= c.row;
       row++, long_edge.column += long_edge.step, short_edge.column += short_edge.step) {
    if (row == b.row)
      short_edge = create_edge(b, c);
    int first = (int)((MIN(long_edge.column, short_edge.column) + FIXED_ONE - FIXED_EPSILON) >> 32);
    int last = (int)((MAX(long_edge.column, short_edge.column) + FIXED_EPSILON) >> 32);
    const float *samples = mh_grid_get_row(heights, row);
    double row_height = height_a + slope_y * (row - a.row) - slope_x * a.column;
    for (int column = first; column <= last; column += LANE_COUNT) {
      FloatVector difference = *(const FloatVector *)(samples + column) -
                               (float)(row_height + slope_x * column) - lane_rise;
      IntVector error = (IntVector)difference & G_MAXINT & (LANE_INDICES <= last - column);
      IntVector is_greater = error > max_errors;
      max_errors ^= (max_errors ^ error) & is_greater;
      positions ^= (positions ^ (row << 16 | column)) & is_greater;
    }
  }

  /* The lane index replaces the low bits of each error, so that one maximum yields both. */
  IntVector keys = (max_errors & -LANE_COUNT) | LANE_INDICES;
  int max_key = 0;
  for (int i = 0; i < LANE_COUNT; i++)
    max_key = MAX(max_key, keys[i]);
  int lane = max_key % LANE_COUNT;
  return (MhTriangleError){
      ((FloatVector)max_errors)[lane],
      {(int16_t)((positions[lane] & 0xFFFF) + lane), (int16_t)(positions[lane] >> 16)}};
}

MhTriangleError
mh_triangle_compute_error(const MhGrid *heights, const MhSampleCoord vertices[3]) {
  /* Pick's theorem: a triangle of minimal area contains no sample except its vertices. */
  if (mh_triangle_get_orientation(vertices[0], vertices[1], vertices[2]) == 1)
    return (MhTriangleError){0};
  MhTriangleError result = rasterise_errors(heights, vertices[0], vertices[1], vertices[2]);
  for (int i = 0; i < 3; i++)
    if (result.position.column == vertices[i].column && result.position.row == vertices[i].row)
      result.max_error = 0;
  return result;
}

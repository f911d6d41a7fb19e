#include "raster/distance-transform.h"

/* `direction` is 1 for the forward pass and -1 for the backward pass. */
MH_VECTORISED static void
run_chamfer_pass(MhGrid *distances, int direction) {
  int last_column = distances->geometry.column_count - 1;
  int row_count = distances->geometry.row_count;
  for (int j = 0; j < row_count; j++) {
    int row = direction > 0 ? j : row_count - 1 - j;
    float *restrict current = mh_grid_get_row(distances, row);
    if (j > 0) {
      const float *previous = mh_grid_get_row(distances, row - direction);
#pragma omp simd
      for (int i = 1; i < last_column; i++)
        current[i] = mh_min(mh_min(current[i], previous[i] + 1),
                            mh_min(previous[i - 1], previous[i + 1]) + (float)G_SQRT2);
      current[0] = mh_min(mh_min(current[0], previous[0] + 1),
                          previous[MIN(1, last_column)] + (float)G_SQRT2);
      current[last_column] = mh_min(mh_min(current[last_column], previous[last_column] + 1),
                                    previous[MAX(last_column - 1, 0)] + (float)G_SQRT2);
    }
    float running_min = MH_UNBOUNDED;
    for (int i = direction > 0 ? 0 : last_column; i >= 0 && i <= last_column; i += direction)
      running_min = current[i] = mh_min(current[i], running_min + 1);
  }
}

void
mh_grid_apply_distance_transform(MhGrid *distances) {
  run_chamfer_pass(distances, 1);
  run_chamfer_pass(distances, -1);
}

#include "mesh/roam-errors.h"

#include "base/parallel.h"
#include "raster/resample.h"

typedef struct {
  MhRoamErrors *errors;
  int half_size;
  bool is_square_centre;
} LevelTaskData;

/* Errors accumulate, so the bound holds for all descendants and not only for the children. */
static void
compute_diamond_bounds(const MhRoamErrors *errors, MhRoamNode node) {
  MhRoamDiamond *diamond = &errors->diamonds[mh_roam_node_get_index(node, errors->cell_count)];
  MhRoamNode axis = mh_roam_node_get_axis(node);
  float end_rise_sum = 0;
  float child_error = 0;
  float radius_squared = 0;
  for (int i = 0; i < 4; i++, axis = (MhRoamNode){-axis.y, axis.x}) {
    int corner =
        mh_roam_node_get_index((MhRoamNode){node.x + axis.x, node.y + axis.y}, errors->cell_count);
    float rise = corner < 0 ? 0 : errors->diamonds[corner].z - diamond->z;
    end_rise_sum += i % 2 == 0 ? rise : 0;
    radius_squared =
        mh_max(radius_squared, mh_square((float)axis.x * errors->cell_size_x) +
                                   mh_square((float)axis.y * errors->cell_size_y) + rise * rise);
    int child = mh_roam_node_get_index(mh_roam_node_get_child(node, i), errors->cell_count);
    child_error = child < 0 ? child_error : mh_max(child_error, errors->diamonds[child].error);
  }
  diamond->error = fabsf(end_rise_sum / 2) + child_error;
  diamond->radius = sqrtf(radius_squared) + child_error;
}

static void
compute_row_bounds(int first, int end, void *data) {
  const LevelTaskData *task = data;
  for (int row = first; row < end; row++)
    for (int column = task->is_square_centre ? 1 : 1 - row % 2;
         (row % 2 || !task->is_square_centre) &&
         column * task->half_size <= task->errors->cell_count;
         column += 2)
      compute_diamond_bounds(task->errors,
                             (MhRoamNode){column * task->half_size, row * task->half_size});
}

MhRoamErrors *
mh_roam_errors_new(const MhGrid *heights, int cell_count, float exaggeration) {
  const MhGridGeometry *geometry = &heights->geometry;
  g_autoptr(MhGrid) resampled =
      mh_grid_resample_axes(heights, (MhGridGeometry){cell_count + 1, cell_count + 1, 1},
                            (MhResampleAxis){0, (geometry->column_count - 1.0) / cell_count},
                            (MhResampleAxis){0, (geometry->row_count - 1.0) / cell_count});
  MhRoamErrors *errors = g_new(MhRoamErrors, 1);
  *errors = (MhRoamErrors){
      .cell_count = cell_count,
      .cell_size_x = (float)(mh_grid_geometry_get_extent_x(geometry) / cell_count),
      .cell_size_y = (float)(mh_grid_geometry_get_extent_y(geometry) / cell_count),
      .diamonds = g_new(MhRoamDiamond, mh_grid_geometry_count_samples(&resampled->geometry))};
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&resampled->geometry); i++)
    errors->diamonds[i] = (MhRoamDiamond){resampled->samples[i] * exaggeration};
  for (int half_size = 1; half_size < cell_count; half_size *= 2)
    for (int is_square_centre = 0; is_square_centre < 2; is_square_centre++)
      mh_parallel_for_rows(cell_count / half_size + 1, cell_count / half_size, compute_row_bounds,
                           &(LevelTaskData){errors, half_size, is_square_centre});
  return errors;
}

void
mh_roam_errors_free(MhRoamErrors *errors) {
  g_free(errors->diamonds);
  g_free(errors);
}

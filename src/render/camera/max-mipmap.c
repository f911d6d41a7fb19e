#include "render/camera/max-mipmap.h"

#include "base/parallel.h"

typedef struct {
  const MhGrid *input, *lake_levels; /* `lake_levels` may be nullptr. */
  MhGrid *output;
  float min_height;
  int max_offset; /* 2 if `input` holds samples, which adjacent cells share; 1 if it holds cells. */
} MaxTaskData;

MH_VECTORISED static void
compute_max_rows(int first, int end, void *data) {
  const MaxTaskData *task = data;
  const MhGridGeometry *geometry = &task->input->geometry;
  ptrdiff_t output_count = task->output->geometry.column_count;
  int input_count = geometry->column_count;
  ptrdiff_t length = 2 * output_count + 1;
  int max_offset = task->max_offset;
  g_assert(input_count <= length && max_offset >= 1 && max_offset <= 2);
  g_autofree float *column_maxima = g_new0(float, length);
  for (int row = first; row < end; row++) {
    for (ptrdiff_t i = 0; i < length; i++)
      column_maxima[i] = task->min_height;
    for (int row_offset = 0; row_offset <= max_offset; row_offset++) {
      const float *heights =
          mh_grid_get_row(task->input, MIN(2 * row + row_offset, geometry->row_count - 1));
      const float *lake_levels =
          task->lake_levels ? mh_grid_get_row(task->lake_levels,
                                              MIN(2 * row + row_offset, geometry->row_count - 1))
                            : heights;
#pragma omp simd
      for (int i = 0; i < input_count; i++)
        column_maxima[i] = mh_max(column_maxima[i], mh_max(heights[i], lake_levels[i]));
    }
    float *output_row = mh_grid_get_row(task->output, row);
    for (ptrdiff_t i = 0; i < output_count; i++)
      output_row[i] = mh_max(mh_max(column_maxima[2 * i], column_maxima[2 * i + 1]),
                             column_maxima[2 * i + max_offset]);
  }
}

MhMaxMipmap *
mh_max_mipmap_new(const MhScene *scene) {
  MhMaxMipmap *max_mipmap = g_new0(MhMaxMipmap, 1);
  for (int level = 1; level < scene->level_count; level++) {
    MhGridGeometry geometry = scene->levels[level].heights->geometry;
    max_mipmap->levels[level] = mh_grid_new(geometry);
    MaxTaskData task = level == 1 ? (MaxTaskData){.input = scene->surface.heights,
                                                  .lake_levels = scene->surface.lake_levels,
                                                  .min_height = scene->surface.sea_level,
                                                  .max_offset = 2}
                                  : (MaxTaskData){.input = max_mipmap->levels[level - 1],
                                                  .min_height = -MH_UNBOUNDED,
                                                  .max_offset = 1};
    task.output = max_mipmap->levels[level];
    mh_parallel_for_rows(geometry.row_count, geometry.column_count, compute_max_rows, &task);
  }
  return max_mipmap;
}

void
mh_max_mipmap_free(MhMaxMipmap *max_mipmap) {
  for (int level = 0; level < MH_MAX_SCENE_LEVELS; level++)
    g_clear_pointer(&max_mipmap->levels[level], mh_grid_unref);
  g_free(max_mipmap);
}

#include "render/scene/shadows.h"

#include "base/parallel.h"

/* In radians. Much larger than the real value, to soften shadow edges. */
static constexpr float SUN_ANGULAR_RADIUS = 0.045F;

typedef struct {
  const MhGrid *source;
  MhGrid *transposed;
} TransposeTaskData;

static void
transpose_rows(int first, int end, void *data) {
  const TransposeTaskData *task = data;
  for (int column = 0; column < task->transposed->geometry.column_count; column++)
    for (int row = first; row < end; row++)
      mh_grid_get_row(task->transposed, row)[column] = mh_grid_get_row(task->source, column)[row];
}

static MhGrid *
transpose_grid(const MhGrid *grid) {
  MhGrid *transposed = mh_grid_new((MhGridGeometry){
      grid->geometry.row_count, grid->geometry.column_count, grid->geometry.cell_size});
  mh_parallel_for(transposed->geometry.row_count, 8, transpose_rows,
                  &(TransposeTaskData){grid, transposed});
  return transposed;
}

/* Requires |sun.south| >= |sun.east|. Sweeps rows away from the sun and propagates three values per
 * column: the height below which the sun is fully occluded (umbra), the height below which it is
 * partly occluded (penumbra), and the penumbra's thickness, which grows with the distance from the
 * occluder. */
MH_VECTORISED static MhGrid *
sweep_shadows(const MhGrid *heights, float sea_level, float exaggeration, MhDirection sun) {
  int column_count = heights->geometry.column_count;
  float columns_per_row = sun.east / mh_max(fabsf(sun.south), 1e-6F);
  int column_offset = MIN(mh_floor_to_int(columns_per_row), 0);
  float column_fraction = mh_clamp(columns_per_row - (float)column_offset, 0, 1);
  float step_length =
      (float)heights->geometry.cell_size * mh_hypot(1, columns_per_row) / exaggeration;
  float elevation = asinf(mh_min(sun.up, 0.99F));
  float umbra_drop = step_length * tanf(elevation + SUN_ANGULAR_RADIUS);
  float penumbra_drop = step_length * tanf(mh_max(elevation - SUN_ANGULAR_RADIUS, 0.01F));

  size_t stride = (size_t)column_count + 2;
  g_autofree float *row_buffers = g_new0(float, 6 * stride);
  MhGrid *visibility = mh_grid_new(heights->geometry);
  for (int step = 0; step < heights->geometry.row_count; step++) {
    int row = sun.south < 0 ? step : heights->geometry.row_count - 1 - step;
    const float *height_row = mh_grid_get_row(heights, row);
    const float *previous_umbra = row_buffers + (size_t)(step % 2) * 3 * stride + 1 + column_offset;
    const float *previous_penumbra = previous_umbra + stride;
    const float *previous_thickness = previous_penumbra + stride;
    float *umbra = row_buffers + (size_t)(1 - step % 2) * 3 * stride + 1;
    float *penumbra = umbra + stride;
    float *thickness = penumbra + stride;
    float *visibility_row = mh_grid_get_row(visibility, row);
    float first_row_drop = step == 0 ? MH_UNBOUNDED : 0;
#pragma omp simd
    for (int i = 0; i < column_count; i++) {
      float height = mh_max(height_row[i], sea_level);
      float umbra_height = mh_lerp(previous_umbra[i], previous_umbra[i + 1], column_fraction) -
                           umbra_drop - first_row_drop;
      float penumbra_height =
          mh_lerp(previous_penumbra[i], previous_penumbra[i + 1], column_fraction) - penumbra_drop -
          first_row_drop;
      float penumbra_thickness =
          mh_lerp(previous_thickness[i], previous_thickness[i + 1], column_fraction) + umbra_drop -
          penumbra_drop;
      visibility_row[i] =
          mh_min(mh_smoothstep(-1, 0, (height - penumbra_height) / penumbra_thickness),
                 mh_linearstep(0, 1, (height - umbra_height) / (umbra_drop - penumbra_drop)));
      thickness[i] = height < penumbra_height ? penumbra_thickness : 0;
      umbra[i] = mh_max(umbra_height, height);
      penumbra[i] = mh_max(penumbra_height, height);
    }
    /* There are no occluders outside the map. */
    umbra[-1] = penumbra[-1] = mh_max(height_row[0], sea_level);
    umbra[column_count] = penumbra[column_count] = mh_max(height_row[column_count - 1], sea_level);
  }
  return visibility;
}

MhGrid *
mh_compute_sun_visibility(const MhGrid *heights, float sea_level, float exaggeration,
                          MhDirection sun) {
  if (fabsf(sun.south) >= fabsf(sun.east))
    return sweep_shadows(heights, sea_level, exaggeration, sun);
  g_autoptr(MhGrid) transposed = transpose_grid(heights);
  g_autoptr(MhGrid) visibility = sweep_shadows(transposed, sea_level, exaggeration,
                                               (MhDirection){sun.south, sun.east, sun.up});
  return transpose_grid(visibility);
}

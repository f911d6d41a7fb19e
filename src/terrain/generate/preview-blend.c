#include "terrain/generate/preview-blend.h"

#include "base/parallel.h"
#include "terrain/marks/shape.h"

typedef struct {
  const MhSurface *coarse;
  MhSurface *output;
  MhGrid *weights;        /* Of `coarse`, with its geometry. */
  float influence_radius; /* Of the mark that is being rasterised, in mark radii. */
} BlendTaskData;

static void
rasterise_weight(const MhCellSample *sample, void *user_data) {
  const BlendTaskData *task = user_data;
  float *weight = &task->weights->samples[sample->index];
  /* Terrain near the influence radius changes negligibly, so it keeps its previous detail. */
  *weight =
      mh_max(*weight, mh_smoothstep(0.9F * task->influence_radius, 0.6F * task->influence_radius,
                                    sample->normalised_distance));
}

/* Raises the weights around the marks of `context` that are not in `other_spec`. */
static void
rasterise_changed_marks(BlendTaskData *task, const MhBuildContext *context,
                        const MhTerrainSpec *other_spec) {
  GPtrArray *marks = context->spec->marks;
  for (const MhFeature *feature = context->features;
       feature < context->features + context->feature_count; feature++) {
    guint i = (guint)feature->mark_index;
    if ((i < other_spec->marks->len && other_spec->marks->pdata[i] == marks->pdata[i]) ||
        g_ptr_array_find(other_spec->marks, marks->pdata[i], nullptr))
      continue;
    task->influence_radius = mh_feature_get_influence_radius(feature);
    mh_mark_geometry_foreach_cell(feature->geometry, &task->weights->geometry,
                                  task->influence_radius, rasterise_weight, task);
  }
}

/* Returns the part of an output `row` in which the weight is not 0. `step` is the ratio of cell
 * sizes. */
static MhGridWindow
find_blend_span(const BlendTaskData *task, int row, float step) {
  const MhGridGeometry *geometry = &task->weights->geometry;
  int coarse_row = MIN((int)((float)row * step), geometry->row_count - 2);
  const float *upper = mh_grid_get_row(task->weights, coarse_row);
  const float *lower = mh_grid_get_row(task->weights, coarse_row + 1);
  int first = 0;
  int end = geometry->column_count;
  while (first < end && upper[first] + lower[first] == 0)
    first++;
  while (first < end && upper[end - 1] + lower[end - 1] == 0)
    end--;
  return (MhGridWindow){(int)((float)first / step), row,
                        MIN((int)((float)end / step), task->output->heights->geometry.column_count),
                        row + 1};
}

MH_VECTORISED static void
blend_span(const MhGrid *weights, const MhGrid *coarse, MhGrid *output, MhGridWindow span,
           float step) {
  const MhGrid local_weights = *weights;
  const MhGrid local_coarse = *coarse;
  float *restrict output_row = mh_grid_get_row(output, span.row);
  float y = (float)span.row * step;
#pragma omp simd
  for (int i = span.column; i < span.end_column; i++)
    output_row[i] =
        mh_lerp(output_row[i], mh_grid_sample_at_cell(&local_coarse, (float)i * step, y),
                mh_grid_sample_at_cell(&local_weights, (float)i * step, y));
}

static void
blend_rows(int first, int end, void *user_data) {
  const BlendTaskData *task = user_data;
  MhSurface *output = task->output;
  float step = (float)(output->heights->geometry.cell_size / task->weights->geometry.cell_size);
  for (int row = first; row < end; row++) {
    MhGridWindow span = find_blend_span(task, row, step);
    blend_span(task->weights, task->coarse->heights, output->heights, span, step);
    if (output->river_coverage)
      blend_span(task->weights, task->coarse->river_coverage, output->river_coverage, span, step);
    for (int i = span.column; output->lake_levels && i < span.end_column; i++)
      if (mh_grid_sample_at_cell(task->weights, (float)i * step, (float)row * step) > 0.5F)
        mh_grid_get_row(output->lake_levels, row)[i] =
            mh_surface_sample_water_at_cell(task->coarse, (float)i * step, (float)row * step);
  }
}

MhTerrain *
mh_blend_preview(const MhBuildContext *context, const MhTerrain *coarse,
                 const MhTerrain *previous) {
  const MhSurface *coarse_surface = &coarse->surface;
  if (!previous || !mh_terrain_spec_equal_ignoring_marks(coarse->spec, previous->spec) ||
      previous->surface.heights->geometry.cell_size >= coarse_surface->heights->geometry.cell_size)
    return mh_terrain_ref(coarse);

  const MhSurface *previous_surface = &previous->surface;
  MhGridGeometry geometry = previous_surface->heights->geometry;
  g_auto(MhSurface) output = {
      .heights = mh_grid_copy(previous_surface->heights),
      .lake_levels =
          previous_surface->lake_levels ? mh_grid_copy(previous_surface->lake_levels) : nullptr,
      .river_coverage = coarse_surface->river_coverage && previous_surface->river_coverage
                            ? mh_grid_copy(previous_surface->river_coverage)
                            : nullptr,
  };
  if (coarse_surface->lake_levels && !output.lake_levels)
    output.lake_levels = mh_grid_new_filled(geometry, -MH_UNBOUNDED);
  g_autoptr(MhGrid) weights = mh_grid_new_filled(coarse_surface->heights->geometry, 0);
  g_autoptr(MhBuildContext) previous_context = mh_build_context_new(previous->spec);
  BlendTaskData task = {.coarse = coarse_surface, .output = &output, .weights = weights};
  rasterise_changed_marks(&task, context, previous->spec);
  rasterise_changed_marks(&task, previous_context, coarse->spec);
  mh_parallel_for_rows(geometry.row_count, geometry.column_count, blend_rows, &task);
  return mh_terrain_new(coarse->spec, coarse->generator_version, &output, coarse->level,
                        coarse->level_heights);
}

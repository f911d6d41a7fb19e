/* Catmull-Rom resampling, with the kernel widened to a low-pass filter when downsampling. */
#pragma once

#include "raster/grid.h"

/* Output sample i lies at input position `first + i * step`, in cells. */
typedef struct {
  double first, step;
} MhResampleAxis;

/* Resamples `grid` to `geometry`. If all samples coincide, they are copied exactly. */
MhGrid *mh_grid_resample(const MhGrid *grid, MhGridGeometry geometry);

/* Ignores the position and cell size of `grid`, for sources such as those with non-square cells. */
MhGrid *mh_grid_resample_axes(const MhGrid *grid, MhGridGeometry geometry, MhResampleAxis axis_x,
                              MhResampleAxis axis_y);

/* Variants without overshoot: each output sample stays within the range of its input samples. For
 * measured data, in which a cliff would otherwise cause ringing. */
MhGrid *mh_grid_resample_bounded(const MhGrid *grid, MhGridGeometry geometry);
MhGrid *mh_grid_resample_axes_bounded(const MhGrid *grid, MhGridGeometry geometry,
                                      MhResampleAxis axis_x, MhResampleAxis axis_y);

/* Low-pass filters `grid` and keeps every second sample. */
MhGrid *mh_grid_downsample_2x(const MhGrid *grid);

/* Keeps the maximum of the 3x3 neighbourhood of every second sample. */
MhGrid *mh_grid_downsample_2x_max(const MhGrid *grid);

/* Updates `half`, a result of mh_grid_downsample_2x(), where `grid` has changed. `changed_spans`
 * has one span for each row, or is nullptr for the whole grid. Returns the changed spans of `half`.
 */
MhSpan *mh_grid_downsample_2x_update(const MhGrid *grid, const MhSpan *changed_spans, MhGrid *half);

/* Chunked reading of a raster, so that memory use depends on the result and not on the file. */
#pragma once

#include "base/progress.h"
#include "formats/source/raster-source.h"

/* Box-filter downsampling. A box that is mostly NoData gives NaN. */
typedef struct {
  MhGridWindow window;
  int box_column_count, box_row_count;
  int stride; /* The step between the samples that are read. It divides both sides of the box. */
  MhGrid *heights;
  MhGrid *void_fractions;   /* The NoData fraction of each box; nullptr if there is none, or it was
                               not requested. */
  double outlier_cell_size; /* Metres between the raster's samples; 0 keeps its outliers. */
  size_t outlier_count;     /* Samples that were repaired. */
} MhDownsample;

/* Allocates and fills the grids of `downsample`. */
[[nodiscard]] bool mh_downsample_read(MhRasterSource *raster, MhDownsample *downsample,
                                      bool needs_void_fractions, MhProgress *progress,
                                      GError **error);
void mh_downsample_clear(MhDownsample *downsample);

typedef struct {
  double min, max, mean; /* Excluding NoData. */
  double void_fraction;
} MhStatistics;

/* Reads every sample. */
[[nodiscard]] bool mh_raster_compute_statistics(MhRasterSource *raster, MhStatistics *statistics,
                                                MhProgress *progress, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MhDownsample, mh_downsample_clear)

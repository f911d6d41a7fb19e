#include "terrain/model/exemplar-statistics.h"

#include "hydrology/flow-routing.h"
#include "raster/filter.h"
#include "raster/resample.h"

#include <stdlib.h>

/* Samples along the longer side from which quantiles are estimated. */
constexpr int QUANTILE_RESOLUTION = 96;
constexpr double RELIEF_QUANTILE = 0.985;

/* The other statistics come from one downsampled copy with at most this many samples. */
constexpr size_t MAX_ANALYSED_SAMPLES = 40000;

/* Between those of mountain ranges, below 0.3, and those of dune fields and fold belts. */
constexpr double MIN_CREST_COHERENCE = 0.33;

/* Mean depth of breaching over mean local relief. Noise gives fluvial terrain up to 0.02. */
constexpr double MIN_BASIN_RATIO = 0.035;

/* In m. A coarse exemplar does not resolve its hillslopes, so finer levels assume this length. */
constexpr double MAX_HILLSLOPE_LENGTH = 60;

static void
measure_relief(const MhGrid *heights, float sea_level, MhExemplarStatistics *statistics) {
  const MhGridGeometry *geometry = &heights->geometry;
  int stride = MAX(MAX(geometry->column_count, geometry->row_count) / QUANTILE_RESOLUTION, 1);
  g_autoptr(GArray) land = g_array_new(false, false, sizeof(float));
  for (int row = 0; row < geometry->row_count; row += stride)
    for (int column = 0; column < geometry->column_count; column += stride)
      if (mh_grid_get_row(heights, row)[column] > sea_level)
        g_array_append_val(land, mh_grid_get_row(heights, row)[column]);
  if (land->len == 0)
    return;
  g_array_sort(land, mh_compare_floats);
  statistics->base_height = sea_level > MH_NO_SEA_LEVEL ? sea_level : g_array_index(land, float, 0);
  statistics->relief =
      g_array_index(land, float, (guint)(RELIEF_QUANTILE * land->len)) - statistics->base_height;
}

/* Sums over the land. Detail is the height above a blurred copy. */
typedef struct {
  double sample_count, slope, detail, breach_depth;
  double xx, xy, yy; /* The structure tensor of the detail, with unit vectors. */
} Sums;

static Sums
sum_over_land(const MhGrid *heights, float sea_level) {
  const MhGridGeometry *geometry = &heights->geometry;
  g_autoptr(MhGrid) slopes = mh_grid_compute_slope(heights);
  g_autoptr(MhGrid) blurred = mh_grid_copy(heights);
  mh_grid_blur(blurred, 8);
  g_autoptr(MhGrid) breached = mh_grid_copy(heights);
  g_autoptr(MhFlowGraph) graph = mh_flow_graph_new(geometry->column_count, geometry->row_count);
  mh_flow_graph_route_flow(graph, breached->samples,
                           &(MhRoutingOptions){.base_level = sea_level, .has_open_boundary = true});
  Sums sums = {};
  const float *z = heights->samples;
  const float *mean = blurred->samples;
  int stride = geometry->column_count;
  for (int row = 1; row < geometry->row_count - 1; row++)
    for (int i = row * stride + 1; i < (row + 1) * stride - 1; i++) {
      if (z[i] <= sea_level)
        continue;
      float dx = z[i + 1] - mean[i + 1] - (z[i - 1] - mean[i - 1]);
      float dy = z[i + stride] - mean[i + stride] - (z[i - stride] - mean[i - stride]);
      float length = mh_hypot(dx, dy) + 1e-9F;
      sums.sample_count++;
      sums.slope += slopes->samples[i];
      sums.detail += fabsf(z[i] - mean[i]);
      sums.breach_depth += z[i] - breached->samples[i];
      sums.xx += dx * dx / length;
      sums.xy += dx * dy / length;
      sums.yy += dy * dy / length;
    }
  return sums;
}

MhExemplarStatistics
mh_compute_exemplar_statistics(const MhGrid *heights, float sea_level) {
  MhExemplarStatistics statistics = {};
  measure_relief(heights, sea_level, &statistics);
  g_autoptr(MhGrid) analysed = mh_grid_ref(heights);
  while (mh_grid_count_samples(analysed) > MAX_ANALYSED_SAMPLES) {
    g_autoptr(MhGrid) finer = analysed;
    analysed = mh_grid_downsample_2x(finer);
  }
  Sums sums = sum_over_land(analysed, sea_level);
  if (sums.slope <= 0 || sums.detail <= 0)
    return (MhExemplarStatistics){};
  /* A main valley's two sides each descend the relief, at somewhat less than the mean slope. */
  statistics.valley_spacing = (float)(2 * statistics.relief * sums.sample_count / sums.slope);
  statistics.hillslope_length = (float)MIN(statistics.valley_spacing / 12, MAX_HILLSLOPE_LENGTH);
  statistics.is_oriented =
      hypot(sums.xx - sums.yy, 2 * sums.xy) > MIN_CREST_COHERENCE * (sums.xx + sums.yy);
  statistics.crest_azimuth = (float)(atan2(2 * sums.xy, sums.xx - sums.yy) / 2);
  statistics.has_closed_basins = sums.breach_depth > MIN_BASIN_RATIO * sums.detail;
  return statistics;
}

#include "terrain/stages/gullies.h"

#include "base/noise.h"
#include "raster/disc.h"
#include "raster/filter.h"
#include "terrain/landforms/landform-params.h"
#include "terrain/stages/channel-paths.h"

/* The side of a square with the smallest catchment, in cells of level 9 and in hillslope lengths.
 */
constexpr float MIN_CATCHMENT_CELLS = 9;
constexpr float MIN_CATCHMENT_LENGTHS = 0.4F;

/* Half the width of the notch of a large river. */
constexpr float MAX_RADIUS_CELLS = 6;

typedef struct {
  MhGrid *depths;
  const MhGrid *heights;
  const MhGrid *slopes; /* Of the terrain around a channel. */
  uint32_t seed;
  float max_radius; /* In cells. */
  float min_area;   /* In m². */
  float min_slope;  /* In m/m; stands in for the gradient of a gentler stream. */
} GullyCarver;

/* A cone of `depth` m at (column, row), in cells. */
static void
stamp_notch(MhGrid *depths, float column, float row, float radius, float depth) {
  int last_column = MIN((int)(column + radius), depths->geometry.column_count - 1);
  int last_row = MIN((int)(row + radius), depths->geometry.row_count - 1);
  for (int j = MAX((int)(row - radius) + 1, 0); j <= last_row; j++) {
    float *samples = mh_grid_get_row(depths, j);
    for (int i = MAX((int)(column - radius) + 1, 0); i <= last_column; i++)
      samples[i] =
          mh_max(samples[i], depth * (1 - mh_hypot((float)i - column, (float)j - row) / radius));
  }
}

static void
stamp_path(const GullyCarver *carver, const GArray *path) {
  const MhGridGeometry *geometry = &carver->depths->geometry;
  float cell_size = (float)geometry->cell_size;
  const MhChannelNode *nodes = (const MhChannelNode *)path->data;
  MhChannelNode outlet = nodes[path->len - 1];
  float depth = mh_grid_sample_at_world(carver->depths, outlet.x, outlet.y);
  /* A main stream ends at the sea or the edge, where any depth drains. */
  depth = depth > 0 ? depth : MH_UNBOUNDED;
  for (guint i = path->len - 1; i-- > 0;) {
    float column = (nodes[i].x - (float)geometry->origin_x) / cell_size;
    float row = (nodes[i].y - (float)geometry->origin_y) / cell_size;
    /* The offsets bend the straight runs that flow directions make on a smooth slope. */
    float offset_x = mh_sample_perlin_noise(carver->seed, column / 6, row / 6);
    float offset_y = mh_sample_perlin_noise(carver->seed + 1, row / 6, column / 6);
    float erodibility =
        mh_smoothstep(-0.7F, 0.6F, mh_sample_perlin_noise(carver->seed + 2, column / 70, row / 70));
    float size = 1 - sqrtf(sqrtf(carver->min_area / nodes[i].area));
    float gradient = mh_max(nodes[i].height - nodes[i + 1].height, 0) / cell_size;
    float radius = 1.3F + carver->max_radius * size * size * (0.3F + erodibility);
    float slope =
        1.6F *
        mh_soft_limit(carver->min_slope + mh_grid_sample_at_cell(carver->slopes, column, row),
                      0.7F) *
        size * (0.4F + 0.8F * erodibility);
    float bend = 1.6F / (1 + 4 * gradient);
    /* The bed must not be lower than it is downstream. */
    depth = mh_min(slope * radius * cell_size, depth + 0.8F * gradient * cell_size);
    column += bend * offset_x;
    row += bend * offset_y;
    float burial = mh_max(mh_grid_sample_at_cell(carver->heights, column, row) - nodes[i].height -
                              gradient * cell_size,
                          0);
    stamp_notch(
        carver->depths, column, row,
        mh_min(mh_max(depth / (slope * cell_size + 1e-9F), 1.1F) + 3 * burial / cell_size, 9),
        depth + burial);
  }
}

void
mh_carve_gullies(const MhStageInput *input) {
  const MhBuildContext *context = input->context;
  MhLandformParams landforms = mh_landform_params_from_context(context);
  float cell_size = (float)input->heights->geometry.cell_size;
  float weight = (1 - landforms.dunes) * mh_max(1 - 1.5F * landforms.karst, 0) *
                 (1 - 0.7F * landforms.glaciers) * (1 - 0.5F * landforms.faults);
  if (weight == 0)
    return;
  g_autoptr(MhGrid) depths = mh_grid_new_filled(input->heights->geometry, 0);
  g_autoptr(MhGrid) slopes = mh_grid_compute_slope(input->heights);
  mh_grid_blur(slopes, 3);
  GullyCarver carver = {
      .heights = input->heights,
      .slopes = slopes,
      .depths = depths,
      .max_radius = input->level < MH_LAST_DRAINAGE_LEVEL ? MAX_RADIUS_CELLS : MAX_RADIUS_CELLS / 2,
      .seed = mh_landform_params_get_seed(&landforms, MH_LANDFORM_NOISE_RIVERS, 2),
      .min_area =
          mh_square(mh_max(ldexpf(MIN_CATCHMENT_CELLS * context->max_extent, -MH_BASE_LEVEL - 1),
                           MIN_CATCHMENT_LENGTHS * landforms.hillslope_length)),
      .min_slope = mh_lerp(0.12F, 0.5F, context->continent_weight) * context->relief /
                   mh_max(landforms.valley_spacing, 60 * cell_size),
  };
  g_autoptr(GPtrArray) paths = mh_trace_channel_paths(input, carver.min_area, 2);
  for (guint i = paths->len; i-- > 0;)
    stamp_path(&carver, paths->pdata[i]);
  if (input->level == MH_LAST_DRAINAGE_LEVEL)
    mh_grid_blur(depths, 1);
  float *heights = input->heights->samples;
  for (size_t i = 0; i < mh_grid_count_samples(depths); i++)
    heights[i] -=
        mh_min(weight * depths->samples[i], 0.5F * mh_max(heights[i] - context->base_level, 0));
}

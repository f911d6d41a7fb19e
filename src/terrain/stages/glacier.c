/* Each point of a channel cuts a paraboloid whose width and depth follow the ice flux. Their lower
 * envelope has arêtes between cirques, and tributaries that hang above the main trough. */
#include "terrain/stages/glacier.h"

#include "base/noise.h"
#include "raster/disc.h"
#include "terrain/landforms/landform-params.h"
#include "terrain/stages/channel-paths.h"

/* In valley spacings: the side of a square with the drainage area at which a cirque forms. */
constexpr float CIRQUE_CATCHMENT = 0.07F;

/* The walls of a trough reach this slope, in m/m, at its half width. */
constexpr float WALL_SLOPE = 0.95F;

MH_VECTORISED static void
cut_paraboloid(MhGrid *surface, MhChannelNode node, float half_width, float wall_slope) {
  const MhGridGeometry *geometry = &surface->geometry;
  MhGridWindow window = mh_disc_get_window(geometry, (MhDisc){node.x, node.y, 2.4F * half_width});
  float cell_size = (float)geometry->cell_size;
  float origin_x = (float)geometry->origin_x - node.x;
  float curvature = wall_slope / (2 * half_width);
  for (int row = window.row; row < window.end_row; row++) {
    float *restrict heights = mh_grid_get_row(surface, row);
    float row_height =
        node.height + curvature * mh_square(mh_grid_geometry_get_y(geometry, row) - node.y);
#pragma omp simd
    for (int i = window.column; i < window.end_column; i++)
      heights[i] =
          mh_min(heights[i], row_height + curvature * mh_square(origin_x + (float)i * cell_size));
  }
}

static void
cut_trough(const MhLandformParams *landforms, const GArray *path, float depth_weight,
           MhGrid *surface) {
  const MhBuildContext *context = landforms->context;
  float spacing = landforms->valley_spacing;
  float cell_size = (float)surface->geometry.cell_size;
  uint32_t seed = mh_landform_params_get_seed(landforms, MH_LANDFORM_NOISE_RIVERS, 0);
  float wall_slope = WALL_SLOPE * mh_clamp(4 * context->relief / spacing, 0.2F, 1.2F);
  /* Ice, unlike water, erodes below sea level. */
  float overdeepening =
      context->clamp_to_base_level ? 0 : 0.22F * context->relief * mh_square(landforms->glaciers);
  for (guint i = 0; i < path->len;) {
    MhChannelNode node = g_array_index(path, MhChannelNode, i);
    float flux = sqrtf(node.area) / spacing;
    float noise = mh_sample_fractal_noise(seed, 3 * node.x / spacing, 3 * node.y / spacing);
    float trunk_weight = mh_smoothstep(0.2F, 1.6F, flux);
    float half_width = 0.1F * spacing * (0.4F + 0.6F * landforms->glaciers) *
                       powf(mh_min(flux, 2.5F), 0.3F) * mh_max(1 + 0.9F * noise, 0.4F);
    float above_base = node.height - context->base_level;
    /* Small catchments hold ice only above the snow line. */
    float ice_weight = mh_max(mh_smoothstep(0, 0.3F,
                                            above_base / context->relief -
                                                0.75F * (1 - landforms->glaciers) + 0.3F * noise),
                              mh_smoothstep(0.15F, 0.5F, flux));
    float depth = mh_min(0.3F * wall_slope * half_width * (1 + noise) +
                             0.5F * landforms->glaciers * trunk_weight * mh_max(above_base, 0),
                         0.8F * mh_max(above_base, 0)) +
                  overdeepening * trunk_weight;
    node.height -= depth_weight * ice_weight * depth;
    if (ice_weight > 0.1F && above_base > -0.1F * context->height_scale)
      cut_paraboloid(surface, node, mh_max(half_width * ice_weight, 0.8F * cell_size), wall_slope);
    i += (guint)mh_max(0.15F * half_width / cell_size, 1);
  }
}

void
mh_erode_glacial_troughs(const MhStageInput *input) {
  MhLandformParams landforms = mh_landform_params_from_context(input->context);
  if (landforms.glaciers == 0 || input->context->relief == 0)
    return;
  float cell_size = (float)input->heights->geometry.cell_size;
  g_autoptr(GPtrArray) paths = mh_trace_channel_paths(
      input, mh_square(mh_max(CIRQUE_CATCHMENT * landforms.valley_spacing, 3 * cell_size)), 12);
  g_autoptr(MhGrid) surface = mh_grid_copy(input->heights);
  for (guint i = 0; i < paths->len; i++)
    cut_trough(&landforms, paths->pdata[i], input->level == MH_BASE_LEVEL ? 1 : 0.1F, surface);
  /* The remainder keeps the structure of the rock on the walls. */
  float weight = (input->level == MH_BASE_LEVEL ? 0.85F : 0.6F) *
                 mh_smoothstep(0, 0.4F, landforms.glaciers) *
                 mh_min(mh_square(landforms.valley_spacing / (20 * cell_size)), 1);
  for (size_t i = 0; i < mh_grid_count_samples(surface); i++)
    input->heights->samples[i] = mh_lerp(input->heights->samples[i], surface->samples[i], weight);
}

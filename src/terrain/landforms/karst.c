#include "terrain/landforms/karst.h"

#include "base/noise.h"

/* In valley spacings. The towers near Guilin are about 450 m apart and 150 m high. */
constexpr float CONE_SPACING = 0.085F;
constexpr float CONE_ASPECT = 0.36F;

MhGrid *
mh_compute_limestone_cover(const MhLandformParams *params, const MhGridGeometry *geometry) {
  MhGrid *cover = mh_landform_params_rasterise_noise(
      params, MH_LANDFORM_NOISE_KARST, 0, geometry,
      (MhNoiseField){.wavelength =
                         mh_min(3 * params->valley_spacing, 0.35F * params->context->max_extent),
                     .elongation = 1.8F,
                     .azimuth = params->azimuth});
  for (size_t i = 0; i < mh_grid_count_samples(cover); i++)
    cover->samples[i] = mh_clamp(4 * cover->samples[i] + 5 * params->karst - 2.7F, 0, 1);
  return cover;
}

/* The upper envelope of one cone in each cell of a lattice; from 0 to about 1. */
MH_INLINE float
sample_cones(uint32_t seed, float u, float v) {
  int lattice_u = mh_floor_to_int(u);
  int lattice_v = mh_floor_to_int(v);
  float envelope = 0;
#pragma GCC unroll 9
  for (int n = 0; n < 9; n++) {
    int cell_u = lattice_u + n % 3 - 1;
    int cell_v = lattice_v + n / 3 - 1;
    int bits = (int)(mh_hash_position(seed, cell_u, cell_v) >> 1);
    float du = u - (float)cell_u - (float)(bits & 1023) / 1024;
    float dv = v - (float)cell_v - (float)(bits >> 10 & 1023) / 1024;
    float height = 0.45F + 0.7F * (float)(bits >> 20 & 1023) / 1024;
    envelope = mh_max(envelope, height + 0.12F - 1.15F * sqrtf(du * du + dv * dv + 0.015F));
  }
  return envelope;
}

MH_VECTORISED static void
add_cones(const MhLandformParams *params, float spacing, float height, MhGrid *thicknesses) {
  const MhGridGeometry *geometry = &thicknesses->geometry;
  g_autoptr(MhGrid) cover = mh_compute_limestone_cover(params, geometry);
  g_autoptr(MhGrid) plains =
      mh_landform_params_rasterise_noise(params, MH_LANDFORM_NOISE_KARST, 1, geometry,
                                         (MhNoiseField){.wavelength = 20 * spacing,
                                                        .elongation = 2,
                                                        .azimuth = params->azimuth + 0.3F,
                                                        .octave_count = 3});
  g_autoptr(MhGrid) warp = mh_landform_params_rasterise_noise(
      params, MH_LANDFORM_NOISE_KARST, 2, geometry,
      (MhNoiseField){.wavelength = 1.1F * spacing, .octave_count = 5});
  g_autoptr(MhGrid) joints =
      mh_landform_params_rasterise_noise(params, MH_LANDFORM_NOISE_KARST, 4, geometry,
                                         (MhNoiseField){.wavelength = 3.5F * spacing,
                                                        .elongation = 4,
                                                        .azimuth = params->azimuth - 0.5F,
                                                        .octave_count = 2});
  /* Dry valleys follow the zero contours of this field. */
  g_autoptr(MhGrid) corridors = mh_landform_params_rasterise_noise(
      params, MH_LANDFORM_NOISE_KARST, 5, geometry,
      (MhNoiseField){
          .wavelength = 34 * spacing, .elongation = 2, .azimuth = params->azimuth - 0.5F});
  g_autoptr(MhGrid) stretches = mh_landform_params_rasterise_noise(
      params, MH_LANDFORM_NOISE_KARST, 6, geometry, (MhNoiseField){.wavelength = 30 * spacing});
  uint32_t seed = mh_landform_params_get_seed(params, MH_LANDFORM_NOISE_KARST, 3);
  float step = (float)geometry->cell_size / spacing;
  int origin_column = mh_grid_geometry_get_origin_column(geometry);
  int origin_row = mh_grid_geometry_get_origin_row(geometry);
  int column_count = geometry->column_count;
  for (int row = 0; row < geometry->row_count; row++) {
    size_t start = (size_t)row * (size_t)column_count;
    float *restrict output = thicknesses->samples + start;
    const float *limestone = cover->samples + start;
    const float *plain = plains->samples + start;
    const float *joint = joints->samples + start;
    const float *noise = warp->samples + start;
    const float *corridor = corridors->samples + start;
    const float *stretch = stretches->samples + start;
    float row_position = (float)(origin_row + row) * step;
#pragma omp simd
    for (int i = 0; i < column_count; i++) {
      /* The displacement stretches and compresses the lattice, so that cones vary in size. */
      float x = (float)(origin_column + i) * step + 9 * corridor[i];
      float y = row_position + 7 * stretch[i];
      float small_cones = sample_cones(seed, 0.95F * x + 0.55F * y + 0.35F * noise[i],
                                       0.75F * y - 0.45F * x + 0.5F * joint[i]);
      float large_cones = sample_cones(seed + 1, 0.4F * x + 0.3F * joint[i], 0.45F * y);
      float cones = small_cones + 0.7F * large_cones + 0.3F * noise[i] +
                    1.3F * mh_min(fabsf(joint[i]), 0.4F) - 0.55F;
      /* Where the plain has risen among the cones, only their tops remain, as towers. */
      float burial = mh_lerp(1.8F, mh_clamp(0.05F + 1.7F * plain[i], -0.8F, 0.95F), limestone[i]);
      burial = mh_max(burial, 1.7F - 30 * fabsf(corridor[i] + 0.1F * plain[i] + 0.02F * joint[i]));
      output[i] += height * mh_max(cones - burial, 0) * (1 + mh_clamp(burial, 0, 0.7F));
    }
  }
}

void
mh_add_karst_cones(const MhLandformParams *params, MhGrid *thicknesses) {
  float spacing = CONE_SPACING * params->valley_spacing;
  float height = mh_min(CONE_ASPECT * spacing, params->context->relief) *
                 mh_smoothstep(0.7F, 0.3F, (float)thicknesses->geometry.cell_size / spacing);
  if (params->karst > 0 && height > 0)
    add_cones(params, spacing, height, thicknesses);
}

/* The crests are lines of equal phase of a plane wave times complex noise (Tricard et al. 2019).
 * Where that noise is 0, a crest ends or forks. */
#include "terrain/landforms/dunes.h"

#include "base/noise.h"

typedef struct {
  float wavelength; /* In valley spacings. */
  float aspect;     /* Height over wavelength. */
  float slip_face;  /* Its fraction of the wavelength. */
  float rotation;   /* From the direction setting, in radians. */
} Generation;

/* The megadunes of the Badain Jaran are 2 to 3 km apart and up to 80 m above their corridors. */
static const Generation GENERATIONS[] = {
    {0.4F, 0.05F, 0.24F, 0},
    {0.085F, 0.022F, 0.16F, 0.5F},
    {0.011F, 0.045F, 0.14F, -0.2F},
};

/* Returns the angle of (x, y) in turns, to within 0.001. Unlike atan2f(), it vectorises. */
MH_INLINE float
approximate_angle(float x, float y) {
  float ratio = (fabsf(x) - fabsf(y)) / (fabsf(x) + fabsf(y) + 1e-9F);
  float angle = 0.125F + (0.03124F * ratio * ratio - 0.15624F) * ratio;
  return copysignf(x < 0 ? 0.5F - angle : angle, y);
}

MH_VECTORISED static void
add_generation(const MhLandformParams *params, int generation_index, MhGrid *thicknesses) {
  const MhGridGeometry *geometry = &thicknesses->geometry;
  Generation generation = GENERATIONS[generation_index];
  float wavelength = generation.wavelength * params->valley_spacing;
  float cell_fraction = (float)geometry->cell_size / wavelength;
  float height = mh_min(generation.aspect * wavelength, params->context->relief) *
                 mh_smoothstep(0.45F, 0.2F, cell_fraction);
  if (height == 0)
    return;
  float azimuth = params->azimuth + generation.rotation;
  MhNoiseField field = {
      .seed = mh_landform_params_get_seed(params, MH_LANDFORM_NOISE_DUNES, generation_index),
      .wavelength = 1.25F * wavelength,
      .elongation = 1.5F,
      .azimuth = azimuth};
  g_autoptr(MhGrid) real = mh_noise_field_rasterise(field, geometry);
  field.seed += 10;
  field.azimuth += 0.4F;
  g_autoptr(MhGrid) imaginary = mh_noise_field_rasterise(field, geometry);
  g_autoptr(MhGrid) bends = mh_noise_field_rasterise(
      (MhNoiseField){.seed = field.seed + 10, .wavelength = 0.75F * wavelength, .octave_count = 2},
      geometry);
  g_autoptr(MhGrid) supply = mh_noise_field_rasterise(
      (MhNoiseField){.seed = field.seed + 20, .wavelength = 7 * wavelength, .octave_count = 2},
      geometry);

  float step_x = cosf(azimuth) * cell_fraction;
  float step_y = sinf(azimuth) * cell_fraction;
  int origin_column = mh_grid_geometry_get_origin_column(geometry);
  int origin_row = mh_grid_geometry_get_origin_row(geometry);
  /* A slip face narrower than a cell would alias. */
  float slip_face = mh_clamp(1.3F * cell_fraction, generation.slip_face, 0.5F);
  float bare_fraction = 0.12F + 0.8F * (1 - params->dunes);
  /* Smaller dunes climb the larger ones, and are sparse in the corridors between them. */
  float inverse_parent_height =
      generation_index == 0 ? 0
                            : 1 / (0.5F * mh_min(GENERATIONS[0].aspect * GENERATIONS[0].wavelength *
                                                     params->valley_spacing,
                                                 params->context->relief));
  float min_cover = generation_index == 0 ? 1 : 0;
  int column_count = geometry->column_count;
  for (int row = 0; row < geometry->row_count; row++) {
    size_t start = (size_t)row * (size_t)column_count;
    float *restrict output = thicknesses->samples + start;
    const float *x = real->samples + start;
    const float *y = imaginary->samples + start;
    const float *bend = bends->samples + start;
    const float *amount = supply->samples + start;
    float row_phase = (float)(origin_row + row) * step_y;
#pragma omp simd
    for (int i = 0; i < column_count; i++) {
      float phase = row_phase + (float)(origin_column + i) * step_x +
                    approximate_angle(x[i] + 0.05F, y[i]) + 0.17F * bend[i] + 0.8F * amount[i];
      phase -= (float)mh_floor_to_int(phase);
      float stoss = phase / (1 - slip_face);
      float lee = (1 - phase) / slip_face;
      float profile = stoss > 1 ? lee * (0.7F + 0.3F * lee) : stoss * stoss * (2.2F - 1.2F * stoss);
      float amplitude = mh_smoothstep(0, 0.45F, mh_hypot(x[i] + 0.05F, y[i])) *
                        mh_max(0.85F + 0.9F * amount[i], 0);
      float cover = mh_min(min_cover + output[i] * inverse_parent_height, 1);
      output[i] +=
          height * cover *
          mh_max(0.35F + (profile - 0.35F) * amplitude - bare_fraction * (1 - 0.7F * amount[i]), 0);
    }
  }
}

void
mh_add_dunes(const MhLandformParams *params, MhGrid *thicknesses) {
  for (int i = 0; params->dunes > 0 && i < (int)G_N_ELEMENTS(GENERATIONS); i++)
    add_generation(params, i, thicknesses);
}

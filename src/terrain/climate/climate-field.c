#include "terrain/climate/climate-field.h"

#include "raster/filter.h"
#include "raster/resample.h"
#include "terrain/climate/zonal.h"
#include "terrain/context/region.h"

#include <string.h>

static constexpr uint32_t ZONAL_SEED = 0x20A1;

/* Rivers rise in a desert only where this fraction of their catchment would suffice elsewhere. */
static constexpr float ARID_RUNOFF = 0.07F;

MH_INLINE float
get_value(const MhScalarField *field, size_t index) {
  return field->grid ? field->grid->samples[index] : field->constant;
}

static float *
get_writable_samples(MhScalarField *field, const MhGridGeometry *geometry) {
  if (!field->grid)
    field->grid = mh_grid_new_filled(*geometry, field->constant);
  return field->grid->samples;
}

/* Interpolates `field` toward the constant `value` by `weights`. */
static void
blend_constant(MhScalarField *field, float value, const MhGrid *weights) {
  if (mh_scalar_field_is_constant(field, value))
    return;
  float *samples = get_writable_samples(field, &weights->geometry);
  size_t count = mh_grid_count_samples(weights);
#pragma omp simd
  for (size_t i = 0; i < count; i++)
    samples[i] = mh_lerp(samples[i], value, weights->samples[i]);
}

/* Adds the product of `a` and `b` to `sum`. */
static void
add_product(MhScalarField *sum, const MhScalarField a, const MhScalarField b,
            const MhGridGeometry *geometry) {
  if (!sum->grid && !a.grid && !b.grid) {
    sum->constant += a.constant * b.constant;
    return;
  }
  float *samples = get_writable_samples(sum, geometry);
  size_t count = mh_grid_geometry_count_samples(geometry);
  for (size_t i = 0; i < count; i++)
    samples[i] += get_value(&a, i) * get_value(&b, i);
}

static float
get_dune_cover(const MhTerrainSpec *spec) {
  return spec->method == MH_METHOD_ERODED ? mh_smoothstep(0, 0.7F, (float)spec->dunes) : 0;
}

static float
get_bedding_visibility(const MhTerrainSpec *spec) {
  return spec->method == MH_METHOD_ERODED ? mh_smoothstep(0.1F, 0.8F, (float)spec->strata) : 0;
}

static void
apply_regions(MhClimateField *field) {
  g_autoptr(GPtrArray) regions = mh_terrain_spec_list_regions(field->site.spec);
  MhScalarField *channels = field->channels;
  for (guint i = 0; i < regions->len; i++) {
    const MhRegion *region = regions->pdata[i];
    g_autoptr(MhGrid) weights = mh_region_rasterise_weight(region, &field->heights->geometry);
    if (!weights)
      continue;
    for (MhClimateKind kind = 0; region->sets_climate && kind < MH_CLIMATE_COUNT; kind++)
      blend_constant(&channels[kind], kind == region->climate ? 1 : 0, weights);
    if (region->sets_terrain) {
      blend_constant(&channels[MH_FIELD_DUNES], get_dune_cover(&region->spec), weights);
      blend_constant(&channels[MH_FIELD_STRATA], get_bedding_visibility(&region->spec), weights);
    }
  }
}

/* The channels that each climate defines, and that are blended by its weight. */
typedef struct {
  MhScalarField snow_line, tree_line, runoff;
} ClimateTerms;

static ClimateTerms
compute_zonal_terms(MhClimateField *field, const MhClimateParams *params) {
  const MhGridGeometry geometry = field->heights->geometry;
  size_t count = mh_grid_geometry_count_samples(&geometry);
  /* Air passes around single hills. */
  g_autoptr(MhGrid) altitudes = mh_grid_copy(field->channels[MH_FIELD_MEAN_HEIGHT].grid);
  for (size_t i = 0; i < count; i++)
    altitudes->samples[i] -= field->site.sea_level;
  MhGrid *temperatures = field->channels[MH_FIELD_TEMPERATURE].grid = mh_grid_new(geometry);
  MhGrid *humidities = field->channels[MH_FIELD_HUMIDITY].grid = mh_grid_new(geometry);
  mh_compute_zonal_climate(
      altitudes, params, ZONAL_SEED + (field->site.spec ? 8 * (uint32_t)field->site.spec->seed : 0),
      temperatures, humidities);

  ClimateTerms terms = {{mh_grid_new(geometry)}, {mh_grid_new(geometry)}, {mh_grid_new(geometry)}};
  float middle_temperature = mh_get_zonal_temperature(mh_get_middle_latitude(params));
#pragma omp simd
  for (size_t i = 0; i < count; i++) {
    float line_offset = (temperatures->samples[i] - middle_temperature) / MH_LAPSE_RATE;
    float humidity = humidities->samples[i];
    /* Less snow falls on dry mountains. */
    terms.snow_line.grid->samples[i] =
        (float)params->snow_line + line_offset + 500 * (0.8F - mh_min(humidity, 1.2F));
    terms.tree_line.grid->samples[i] = (float)params->tree_line + line_offset;
    terms.runoff.grid->samples[i] = mh_smoothstep(
        0.15F, 0.8F,
        mh_adjust_humidity(humidity, MH_LAPSE_RATE * mh_max(altitudes->samples[i], 0)));
  }
  return terms;
}

static void
add_climate(MhClimateField *field, MhClimateKind kind) {
  MhClimateParams params = field->params;
  if (kind != params.kind) {
    params.kind = kind;
    params.snow_line = params.tree_line = NAN;
    params = mh_climate_params_resolve(params, &field->site);
  }
  ClimateTerms terms =
      kind == MH_CLIMATE_ZONAL
          ? compute_zonal_terms(field, &params)
          : (ClimateTerms){.snow_line.constant = (float)params.snow_line,
                           .tree_line.constant = (float)params.tree_line,
                           .runoff.constant = kind == MH_CLIMATE_ARID ? ARID_RUNOFF : 1};
  const MhGridGeometry *geometry = &field->heights->geometry;
  MhScalarField *channels = field->channels;
  add_product(&channels[MH_FIELD_SNOW_LINE], channels[kind], terms.snow_line, geometry);
  add_product(&channels[MH_FIELD_TREE_LINE], channels[kind], terms.tree_line, geometry);
  add_product(&channels[MH_FIELD_RUNOFF], channels[kind], terms.runoff, geometry);
  g_clear_pointer(&terms.snow_line.grid, mh_grid_unref);
  g_clear_pointer(&terms.tree_line.grid, mh_grid_unref);
  g_clear_pointer(&terms.runoff.grid, mh_grid_unref);
}

/* Sand absorbs all rain. A runoff of 1 everywhere becomes a constant, which spares flow routing. */
static void
finish_runoff(MhClimateField *field) {
  MhScalarField *runoff = &field->channels[MH_FIELD_RUNOFF];
  const MhScalarField *dunes = &field->channels[MH_FIELD_DUNES];
  if (dunes->grid)
    blend_constant(runoff, 0, dunes->grid);
  else if (runoff->grid)
    for (size_t i = 0; i < mh_grid_count_samples(runoff->grid); i++)
      runoff->grid->samples[i] *= 1 - dunes->constant;
  else
    runoff->constant *= 1 - dunes->constant;
  if (runoff->grid && mh_grid_compute_range(runoff->grid).min > 0.999F) {
    mh_grid_unref(runoff->grid);
    *runoff = (MhScalarField){.constant = 1};
  }
}

MhClimateField *
mh_climate_field_new(const MhClimateSite *site, const MhGrid *heights, MhClimateParams params) {
  MhClimateField *field = g_new(MhClimateField, 1);
  *field = (MhClimateField){.site = *site,
                            .params = mh_climate_params_resolve(params, site),
                            .heights = mh_grid_ref(heights)};
  while (MAX(field->heights->geometry.column_count, field->heights->geometry.row_count) >
         MH_MAX_CLIMATE_RESOLUTION) {
    g_autoptr(MhGrid) fine = field->heights;
    field->heights = mh_grid_downsample_2x(fine);
  }
  MhScalarField *channels = field->channels;
  channels[MH_FIELD_MEAN_HEIGHT].grid = mh_grid_copy(field->heights);
  mh_grid_blur(channels[MH_FIELD_MEAN_HEIGHT].grid, 9);
  channels[params.kind].constant = 1;
  if (site->spec) {
    channels[MH_FIELD_DUNES].constant = get_dune_cover(site->spec);
    channels[MH_FIELD_STRATA].constant = get_bedding_visibility(site->spec);
    apply_regions(field);
  }
  for (MhClimateKind kind = 0; kind < MH_CLIMATE_COUNT; kind++)
    if (!mh_scalar_field_is_constant(&channels[kind], 0))
      add_climate(field, kind);
  finish_runoff(field);
  return field;
}

void
mh_climate_field_free(MhClimateField *field) {
  for (int i = 0; i < MH_FIELD_CHANNEL_COUNT; i++)
    g_clear_pointer(&field->channels[i].grid, mh_grid_unref);
  mh_grid_unref(field->heights);
  g_free(field);
}

bool
mh_climate_may_limit_runoff(const MhTerrainSpec *spec, MhClimateKind kind) {
  bool has_regions = false;
  for (guint i = 0; i < spec->marks->len; i++)
    has_regions |= ((const MhMark *)spec->marks->pdata[i])->mark_class->is_region;
  return mh_terrain_spec_has_erosion(spec) &&
         (has_regions || kind == MH_CLIMATE_ARID || kind == MH_CLIMATE_ZONAL ||
          get_dune_cover(spec) > 0);
}

MhPositionBatch
mh_get_row_batch(const MhGridGeometry *geometry, int column, int row,
                 float storage[2 * MH_MAX_BATCH_SIZE]) {
  int count = MIN(MH_MAX_BATCH_SIZE, geometry->column_count - column);
  float cell_size = (float)geometry->cell_size;
#pragma omp simd
  for (int i = 0; i < count; i++) {
    storage[i] = (float)(column + i) * cell_size;
    storage[MH_MAX_BATCH_SIZE + i] = (float)row * cell_size;
  }
  return (MhPositionBatch){count, storage, storage + MH_MAX_BATCH_SIZE, geometry->cell_size,
                           column};
}

/* For a row whose cells are those of `grid` halved `halving_count` times. Inserting midpoints is
 * bilinear interpolation without gathers. */
MH_VECTORISED static void
sample_row(const MhGrid *grid, const MhPositionBatch batch, int halving_count,
           float *restrict values) {
  int first_column = batch.first_column >> halving_count;
  MhBilinearWeights weights =
      mh_compute_bilinear_weights(&grid->geometry, 0, batch.y[0] / (float)grid->geometry.cell_size);
  const float *north = grid->samples + weights.index + first_column;
  const float *south = north + weights.stride;
  float lines[2][MH_MAX_BATCH_SIZE + 2];
  ptrdiff_t cell_count = ((batch.count - 1) >> halving_count) + 1;
  ptrdiff_t load_count = MIN(cell_count + 1, grid->geometry.column_count - first_column);
#pragma omp simd
  for (ptrdiff_t i = 0; i < load_count; i++)
    lines[0][i] = mh_lerp(north[i], south[i], weights.fraction_y);
  for (ptrdiff_t i = load_count; i <= cell_count; i++)
    lines[0][i] = mh_lerp(north[load_count - 1], south[load_count - 1], weights.fraction_y);
  for (int pass = 0; pass < halving_count; pass++, cell_count *= 2) {
    const float *input = lines[pass % 2];
    float *output = lines[1 - pass % 2];
#pragma omp simd
    for (ptrdiff_t i = 0; i < cell_count; i++) {
      output[2 * i] = input[i];
      output[2 * i + 1] = (input[i] + input[i + 1]) / 2;
    }
    output[2 * cell_count] = input[cell_count];
  }
  memcpy(values, lines[halving_count % 2], (size_t)batch.count * sizeof *values);
}

MH_VECTORISED static void
sample_batch(const MhScalarField field, const MhPositionBatch batch, float *restrict values) {
  if (!field.grid) {
#pragma omp simd
    for (int i = 0; i < batch.count; i++)
      values[i] = field.constant;
    return;
  }
  const MhGrid grid = *field.grid;
#pragma omp simd
  for (int i = 0; i < batch.count; i++)
    values[i] = mh_grid_sample_at_world(&grid, batch.x[i], batch.y[i]);
}

void
mh_scalar_field_sample_batch(const MhScalarField *field, MhPositionBatch batch, float *values) {
  for (int n = 0; field->grid && batch.cell_size > 0 && 1 << n <= MH_MAX_BATCH_SIZE; n++)
    if (batch.cell_size * (1 << n) == field->grid->geometry.cell_size) {
      sample_row(field->grid, batch, n, values);
      return;
    }
  sample_batch(*field, batch, values);
}

#include "terrain/climate/biome.h"

#include "terrain/climate/zonal.h"

#include <string.h>

/* In [-1, 1]: how strongly each climate advances into its neighbours on wet ground. */
static constexpr float WETNESS_AFFINITIES[MH_CLIMATE_COUNT] = {[MH_CLIMATE_TEMPERATE] = 0.35F,
                                                               [MH_CLIMATE_ARID] = -1,
                                                               [MH_CLIMATE_ARCTIC] = -0.5F,
                                                               [MH_CLIMATE_TROPICAL] = 1};

typedef float WeightRow[MH_MAX_BATCH_SIZE];

/* Turns an even blend of climates into interlocking patches. */
MH_INLINE void
sharpen_borders(WeightRow *restrict weights, const float *wetness, int count) {
  WeightRow sums = {};
  for (int kind = 0; kind < MH_CLIMATE_COUNT; kind++)
#pragma omp simd
    for (int i = 0; i < count; i++) {
      weights[kind][i] *= mh_square(mh_square(1 + 0.6F * WETNESS_AFFINITIES[kind] * wetness[i]));
      sums[i] += weights[kind][i];
    }
  for (int kind = 0; kind < MH_CLIMATE_COUNT; kind++)
#pragma omp simd
    for (int i = 0; i < count; i++)
      weights[kind][i] /= sums[i];
}

/* Divides the weight of the zonal climate among its biomes. */
MH_INLINE void
classify_zones(const MhClimateField *field, MhPositionBatch batch, const float *heights,
               const float *wetness, WeightRow *restrict weights) {
  WeightRow temperatures;
  WeightRow humidities;
  mh_scalar_field_sample_batch(&field->channels[MH_FIELD_TEMPERATURE], batch, temperatures);
  mh_scalar_field_sample_batch(&field->channels[MH_FIELD_HUMIDITY], batch, humidities);
  float sea_level = field->site.sea_level;
#pragma omp simd
  for (int i = 0; i < batch.count; i++) {
    float cooling = MH_LAPSE_RATE * mh_max(heights[i] - sea_level, 0);
    temperatures[i] += 1.3F * wetness[i] - cooling;
    humidities[i] =
        mh_adjust_humidity(humidities[i], cooling) * (1 + 0.3F * wetness[i]) + 0.05F * wetness[i];
  }
#pragma omp simd
  for (int i = 0; i < batch.count; i++) {
    float total = weights[MH_CLIMATE_ZONAL][i];
    float polar = total * mh_smoothstep(MH_TREE_LINE_TEMPERATURE + 1.5F,
                                        MH_TREE_LINE_TEMPERATURE - 1, temperatures[i]);
    float boreal = (total - polar) * mh_smoothstep(17.5F, 14.5F, temperatures[i]);
    float hot = total * mh_smoothstep(21, 25, temperatures[i]);
    float mild = total - polar - boreal - hot;
    float dry = mh_smoothstep(0.38F, 0.18F, humidities[i]);
    float humid = mh_smoothstep(0.48F, 0.76F, humidities[i]);
    float wet = mh_smoothstep(0.65F, 0.95F, humidities[i]);
    weights[MH_BIOME_TEMPERATE_FOREST][i] = mild * humid;
    weights[MH_BIOME_TUNDRA][i] = polar;
    weights[MH_BIOME_TAIGA][i] = boreal * humid;
    weights[MH_BIOME_STEPPE][i] = boreal * (1 - humid) + mild * (1 - humid - dry);
    weights[MH_BIOME_DESERT][i] = (mild + hot) * dry;
    weights[MH_BIOME_SAVANNA][i] = hot * (1 - wet - dry);
    weights[MH_BIOME_JUNGLE][i] = hot * wet;
  }
}

MH_INLINE bool
has_weight(const float *weights, int count) {
  int positive_count = 0;
#pragma omp simd reduction(+ : positive_count)
  for (int i = 0; i < count; i++)
    positive_count += weights[i] > 1e-4F;
  return positive_count > 0;
}

MH_VECTORISED static void
compute_weights(const MhClimateField *field, MhPositionBatch batch, const float *heights,
                const float *wetness, MhBiomeWeights *restrict result) {
  bool is_blended = false;
  for (int kind = 0; kind < MH_CLIMATE_COUNT; kind++) {
    mh_scalar_field_sample_batch(&field->channels[kind], batch, result->weights[kind]);
    is_blended |= field->channels[kind].grid != nullptr;
  }
  if (is_blended)
    sharpen_borders(result->weights, wetness, batch.count);
  bool is_zonal = has_weight(result->weights[MH_CLIMATE_ZONAL], batch.count);
  if (is_zonal)
    classify_zones(field, batch, heights, wetness, result->weights);

  result->position_count = batch.count;
  result->biome_count = 0;
  for (int biome = 0; biome < (is_zonal ? (int)MH_BIOME_COUNT : (int)MH_CLIMATE_ZONAL); biome++)
    if (has_weight(result->weights[biome], batch.count)) {
      memmove(result->weights[result->biome_count], result->weights[biome],
              (size_t)batch.count * sizeof(float));
      result->biomes[result->biome_count++] = (MhBiome)biome;
    }
}

void
mh_compute_biome_weights(const MhClimateField *field, MhPositionBatch batch, const float *heights,
                         const float *wetness, MhBiomeWeights *result) {
  compute_weights(field, batch, heights, wetness, result);
}

#include "render/vegetation/tree-scatter.h"

#include "base/noise.h"
#include "render/shading/materials.h"

static_assert(MH_SCATTER_CELL_SIZE * MH_SCATTER_CELL_SIZE == MH_MAX_SPAN_LENGTH);

/* Maximum number of lattice points along the map's longer side. */
static constexpr int MAX_LATTICE_RESOLUTION = 8192;

static constexpr uint32_t POSITION_SEED = 0x7123;
static constexpr uint32_t PRESENCE_SEED = 0x7124;
static constexpr uint32_t SHAPE_SEED = 0x7125;

const char *const mh_tree_kind_names[] = {[MH_TREE_CONIFER] = "conifer",
                                          [MH_TREE_BROADLEAF] = "broadleaf",
                                          [MH_TREE_PALM] = "palm",
                                          [MH_TREE_SHRUB] = "shrub"};

MhTreeScatter
mh_create_tree_scatter(const MhScene *scene) {
  MhTreeScatter scatter = {mh_create_shading_context(scene, 0)};
  scatter.spacing = mh_max(0.55F * (float)scatter.context.appearance.tree_height,
                           mh_scene_get_max_extent(scene) / MAX_LATTICE_RESOLUTION);
  if (scene->land_cover.image) {
    scatter.cell_columns = (int)ceilf(scene->extent_x / (MH_SCATTER_CELL_SIZE * scatter.spacing));
    scatter.cell_rows = (int)ceilf(scene->extent_y / (MH_SCATTER_CELL_SIZE * scatter.spacing));
  }
  return scatter;
}

/* Converts byte `byte_index`, 0 to 3, of a hash to a number in (0, 1). */
MH_INLINE float
get_random_unit(uint32_t random_bits, int byte_index) {
  return ((float)(int)(random_bits >> 8 * byte_index & 0xFF) + 0.5F) / 256;
}

/* Selects a biome with a probability of its weight. `random_unit` is in (0, 1). */
static MhBiome
select_biome(const MhBiomeWeights *weights, int i, float random_unit) {
  int n = 0;
  for (; n + 1 < weights->biome_count && random_unit > weights->weights[n][i]; n++)
    random_unit -= weights->weights[n][i];
  return weights->biomes[n];
}

/* The climate of each lattice point. */
typedef struct {
  MhBiomeWeights biomes;
  float tree_lines[MH_MAX_SPAN_LENGTH]; /* In m. */
} CellClimate;

static void
sample_climate(const MhClimateField *field, const MhSurfaceSamples *samples, CellClimate *climate) {
  static_assert(MH_MAX_SPAN_LENGTH <= MH_MAX_BATCH_SIZE);
  MhPositionBatch batch = {samples->count, samples->hits.x, samples->hits.y};
  float wetness[MH_MAX_SPAN_LENGTH] = {};
  for (int i = 0; i < batch.count; i++)
    wetness[i] = samples->cover_noise[i] - 0.25F;
  mh_compute_biome_weights(field, batch, samples->bed_height, wetness, &climate->biomes);
  mh_scalar_field_sample_batch(&field->channels[MH_FIELD_TREE_LINE], batch, climate->tree_lines);
}

static MhTree
create_tree(const MhTreeScatter *scatter, const MhSurfaceSamples *samples,
            const CellClimate *climate, int i, float snow_cover, uint32_t random_bits) {
  const MhAppearance *appearance = &scatter->context.appearance;
  const MhBiomeStyle *style = &mh_biome_styles[select_biome(
      &climate->biomes, i, get_random_unit(mh_hash_position(random_bits, 0, 0), 0))];
  float ramp_min = scatter->context.scene->colour_ramp_range.min;
  float relative_height =
      mh_linearstep(ramp_min, mh_max(climate->tree_lines[i], ramp_min + 1), samples->bed_height[i]);
  float jittered_height = relative_height + 0.5F * (samples->cover_noise[i] - 0.5F) +
                          0.35F * (get_random_unit(random_bits, 0) - 0.5F);
  bool is_at_edge = get_random_unit(random_bits, 1) > 0.55F + samples->forest[i];
  MhTreeKind kind = is_at_edge ? MH_TREE_SHRUB
                    : relative_height < 0.12F * get_random_unit(random_bits, 0)
                        ? style->shore_tree_kind
                    : jittered_height < 0.38F ? style->lowland_tree_kind
                                              : style->upland_tree_kind;
  float height_scale = (0.72F + 0.56F * get_random_unit(random_bits, 2)) *
                       (1 - 0.3F * mh_square(relative_height)) * (kind == MH_TREE_SHRUB ? 0.4F : 1);
  return (MhTree){.x = samples->hits.x[i],
                  .y = samples->hits.y[i],
                  .z = samples->bed_height[i],
                  .height = height_scale * (float)appearance->tree_height,
                  .sun_visibility = samples->sun_visibility[i],
                  .foliage_tint =
                      0.6F * get_random_unit(random_bits, 3) + 0.4F * samples->cover_noise[i],
                  .snow_cover = snow_cover,
                  .foliage_colour = style->foliage_colours[kind],
                  .kind = kind,
                  .variant = (int)(random_bits % MH_TREE_VARIANT_COUNT)};
}

/* Writes the jittered position in m of each lattice point of a cell. */
MH_VECTORISED static void
compute_lattice_positions(const MhTreeScatter *scatter, int cell_index, float *restrict x,
                          float *restrict y) {
  int first_column = cell_index % scatter->cell_columns * MH_SCATTER_CELL_SIZE;
  int first_row = cell_index / scatter->cell_columns * MH_SCATTER_CELL_SIZE;
  float spacing = scatter->spacing;
#pragma omp simd
  for (int i = 0; i < MH_MAX_SPAN_LENGTH; i++) {
    int column = first_column + i % MH_SCATTER_CELL_SIZE;
    int row = first_row + i / MH_SCATTER_CELL_SIZE;
    uint32_t random_bits = mh_hash_position(POSITION_SEED, column, row);
    x[i] = ((float)column + get_random_unit(random_bits, 0)) * spacing;
    y[i] = ((float)row + get_random_unit(random_bits, 1)) * spacing;
  }
}

int
mh_tree_scatter_generate_cell(const MhTreeScatter *scatter, int cell_index,
                              MhTree trees[MH_MAX_SPAN_LENGTH]) {
  const MhScene *scene = scatter->context.scene;
  MhHitKind kinds[MH_MAX_SPAN_LENGTH] = {};
  float x[MH_MAX_SPAN_LENGTH];
  float y[MH_MAX_SPAN_LENGTH];
  compute_lattice_positions(scatter, cell_index, x, y);
  MhSurfaceSamples samples;
  MhMaterialWeights weights;
  samples.count = MH_MAX_SPAN_LENGTH;
  samples.hits = (MhHitBuffer){.kinds = kinds, .x = x, .y = y};
  mh_sample_surface(&scatter->context, &samples);
  mh_compute_material_weights(&scatter->context, &samples, &weights);

  CellClimate climate;
  sample_climate(scene->climate, &samples, &climate);

  int count = 0;
  for (int i = 0; i < MH_MAX_SPAN_LENGTH; i++)
    if (weights.forest[i] > get_random_unit(mh_hash_position(PRESENCE_SEED, cell_index, i), 0) &&
        samples.river_coverage[i] < 0.2F && x[i] < scene->extent_x && y[i] < scene->extent_y)
      trees[count++] = create_tree(scatter, &samples, &climate, i, weights.snow[i],
                                   mh_hash_position(SHAPE_SEED, cell_index, i));
  return count;
}

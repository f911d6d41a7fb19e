#include "render/scene/palette.h"

#include "base/parallel.h"
#include "raster/pixel.h"

typedef struct {
  const MhClimateField *climate;
  const MhPalette *palette;
} PaletteTaskData;

static const MhScalarField *
get_alpha_field(const MhClimateField *climate, MhColourRole role) {
  static const MhScalarField ZERO = {};
  static_assert(MH_SHIFT_DUNES == MH_SHIFT_STRATA);
  return role == MH_COLOUR_SAND       ? &climate->channels[MH_FIELD_DUNES]
         : role == MH_COLOUR_DARK_BED ? &climate->channels[MH_FIELD_STRATA]
                                      : &ZERO;
}

static void
compute_batch(const PaletteTaskData *task, int column, int row) {
  static constexpr float NO_WETNESS[MH_MAX_BATCH_SIZE] = {};
  const MhGrid *heights = task->climate->heights;
  float storage[2 * MH_MAX_BATCH_SIZE];
  MhPositionBatch batch = mh_get_row_batch(&heights->geometry, column, row, storage);
  size_t first_index = (size_t)row * (size_t)heights->geometry.column_count + (size_t)column;
  MhBiomeWeights weights;
  mh_compute_biome_weights(task->climate, batch, heights->samples + first_index, NO_WETNESS,
                           &weights);
  for (MhColourRole role = 0; role < MH_PALETTE_SIZE; role++) {
    if (!task->palette->images[role])
      continue;
    uint32_t *pixels = task->palette->images[role]->pixels + first_index;
    mh_blend_biome_colour(&weights, role, pixels);
    const MhScalarField *alpha_field = get_alpha_field(task->climate, role);
    if (mh_scalar_field_is_constant(alpha_field, 0))
      continue;
    float alphas[MH_MAX_BATCH_SIZE];
    mh_scalar_field_sample_batch(alpha_field, batch, alphas);
    for (int i = 0; i < batch.count; i++)
      pixels[i] |= mh_pack_channel(255 * alphas[i], MH_SHIFT_DUNES);
  }
}

static void
compute_rows(int first, int end, void *data) {
  const PaletteTaskData *task = data;
  for (int row = first; row < end; row++)
    for (int column = 0; column < task->palette->geometry.column_count; column += MH_MAX_BATCH_SIZE)
      compute_batch(task, column, row);
}

MhPalette
mh_create_palette(const MhClimateField *climate) {
  MhPalette palette = {climate->heights->geometry};
  MhClimateKind kind = climate->params.kind;
  bool is_uniform = kind != MH_CLIMATE_ZONAL && !climate->channels[kind].grid;
  bool has_images = false;
  for (MhColourRole role = 0; role < MH_PALETTE_SIZE; role++) {
    const MhScalarField *alpha_field = get_alpha_field(climate, role);
    bool is_unused = role == MH_COLOUR_DARK_BED && mh_scalar_field_is_constant(alpha_field, 0);
    palette.colours[role] = mh_get_climate_style(kind)->colours[role] |
                            mh_pack_channel(255 * alpha_field->constant, MH_SHIFT_DUNES);
    if (alpha_field->grid || (!is_uniform && !is_unused)) {
      palette.images[role] =
          mh_image_new_uninitialised(palette.geometry.column_count, palette.geometry.row_count);
      has_images = true;
    }
  }
  if (has_images)
    mh_parallel_for_rows(palette.geometry.row_count, palette.geometry.column_count, compute_rows,
                         &(PaletteTaskData){climate, &palette});
  return palette;
}

void
mh_palette_clear(MhPalette *palette) {
  for (int role = 0; role < MH_PALETTE_SIZE; role++)
    g_clear_pointer(&palette->images[role], mh_image_free);
}

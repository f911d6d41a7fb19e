/* The sculpt layer, which holds the result of all brush strokes:
 *
 *     height = (1 - replace_weight) * lerp(terrain, blurred terrain, smooth_weight) + offset
 *
 * It covers the whole map, whatever the extent. Each channel is divided into tiles, which are
 * allocated only where they are not 0, and shared between layers by copy-on-write.
 *
 * Resampling never discards data. A layer that was resampled to another resolution or extent keeps
 * the original as `source`, and records later strokes separately. For each channel,
 *
 *     value = edit + (1 - opacity) * value of source
 *
 * so every stroke is resampled from the grid on which it was made. */
#pragma once

#include "raster/resample.h"
#include "terrain/sculpt/tile.h"

/* sculpt.bin stores these values, so they must never change. */
typedef enum : int {
  MH_CHANNEL_REPLACE_WEIGHT = 0,
  MH_CHANNEL_SMOOTH_WEIGHT = 1,
  MH_CHANNEL_OFFSET = 2, /* In m. */
  /* Used only by a layer with a source. Each group is in the order of the value channels above. */
  MH_CHANNEL_REPLACE_WEIGHT_EDIT = 3,
  MH_CHANNEL_SMOOTH_WEIGHT_EDIT = 4,
  MH_CHANNEL_OFFSET_EDIT = 5,
  MH_CHANNEL_REPLACE_WEIGHT_OPACITY = 6,
  MH_CHANNEL_SMOOTH_WEIGHT_OPACITY = 7,
  MH_CHANNEL_OFFSET_OPACITY = 8,
} MhSculptChannel;

constexpr MhSculptChannel MH_CHANNEL_FIRST_EDIT = MH_CHANNEL_REPLACE_WEIGHT_EDIT;
constexpr MhSculptChannel MH_CHANNEL_FIRST_OPACITY = MH_CHANNEL_REPLACE_WEIGHT_OPACITY;
constexpr int MH_VALUE_CHANNEL_COUNT = MH_CHANNEL_OFFSET + 1;
constexpr int MH_STORED_CHANNEL_COUNT = MH_CHANNEL_OFFSET_OPACITY + 1;

/* Limit on the length of a chain of sources. */
constexpr int MH_MAX_SCULPT_SOURCES = 1000;

/* The tile of each channel at one position; nullptr stands for zeros. */
typedef struct {
  const float *channels[MH_STORED_CHANNEL_COUNT];
} MhChannelTiles;

typedef struct MhSculptRow MhSculptRow;

/* Reference-counted, and immutable once shared. */
typedef struct MhSculptLayer MhSculptLayer;
struct MhSculptLayer {
  int column_count, row_count; /* In samples. */
  int tile_columns, tile_rows;
  MhSculptLayer *source; /* Nullable. A source with a source holds only edits and opacities. */
  MhResampleAxis source_x, source_y; /* Positions of this layer's samples in `source`. */
  MhSculptRow *rows_of_tiles[];      /* nullptr for an empty row. */
};

MhSculptLayer *mh_sculpt_layer_new(int column_count, int row_count);
MhSculptLayer *mh_sculpt_layer_copy(const MhSculptLayer *layer);
MhSculptLayer *mh_sculpt_layer_ref(const MhSculptLayer *layer);
void mh_sculpt_layer_unref(MhSculptLayer *layer);

/* These three accept nullptr as an empty layer. */
MhChannelTiles mh_sculpt_layer_get_tiles(const MhSculptLayer *layer, int tile_x, int tile_y);
bool mh_sculpt_layer_has_channel(const MhSculptLayer *layer, MhSculptChannel channel);
bool mh_sculpt_layer_is_empty(const MhSculptLayer *layer);

/* Takes ownership of `tile`, which may be nullptr. Thread-safe for different values of `tile_y`. */
void mh_sculpt_layer_set_tile(MhSculptLayer *layer, int tile_x, int tile_y, MhSculptChannel channel,
                              const float *tile);

/* Returns the range of tile_x in which two layers of equal size differ. Either may be nullptr. */
MhSpan mh_sculpt_layer_diff_row(const MhSculptLayer *a, const MhSculptLayer *b, int tile_y);

/* Returns `current` with about `max_tiles` tiles replaced by those of `target`, or `target` itself
 * if no difference remains. Starts at row `*next_tile_y` and advances it. The layers have equal
 * size, and either may be nullptr. */
MhSculptLayer *mh_sculpt_layer_update_incrementally(const MhSculptLayer *current,
                                                    const MhSculptLayer *target, int max_tiles,
                                                    int *next_tile_y);

/* Returns the bytes that `layer` does not share with `other`. Either may be nullptr. */
size_t mh_sculpt_layer_get_unshared_byte_size(const MhSculptLayer *layer,
                                              const MhSculptLayer *other);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhSculptLayer, mh_sculpt_layer_unref)

#include "terrain/sculpt/layer.h"

#include <string.h>

struct MhSculptRow {
  gatomicrefcount ref_count;
  int tile_count;
  MhChannelTiles tiles[];
};

static size_t
get_row_byte_size(int tile_count) {
  return sizeof(MhSculptRow) + (size_t)tile_count * sizeof(MhChannelTiles);
}

/* `row` may be nullptr, here and in the next two functions. */
static MhSculptRow *
ref_row(MhSculptRow *row) {
  if (row)
    g_atomic_ref_count_inc(&row->ref_count);
  return row;
}

static void
unref_row(MhSculptRow *row) {
  if (!row || !g_atomic_ref_count_dec(&row->ref_count))
    return;
  for (int i = 0; i < row->tile_count; i++)
    for (MhSculptChannel channel = 0; channel < MH_STORED_CHANNEL_COUNT; channel++)
      if (row->tiles[i].channels[channel])
        mh_sculpt_tile_unref(row->tiles[i].channels[channel]);
  g_free(row);
}

static MhSculptRow *
copy_row(const MhSculptRow *row, int tile_count) {
  MhSculptRow *copy = g_malloc0(get_row_byte_size(tile_count));
  g_atomic_ref_count_init(&copy->ref_count);
  copy->tile_count = tile_count;
  for (int i = 0; row && i < tile_count; i++)
    for (MhSculptChannel channel = 0; channel < MH_STORED_CHANNEL_COUNT; channel++)
      if (row->tiles[i].channels[channel])
        copy->tiles[i].channels[channel] = mh_sculpt_tile_ref(row->tiles[i].channels[channel]);
  return copy;
}

MhSculptLayer *
mh_sculpt_layer_new(int column_count, int row_count) {
  int tile_rows = mh_count_sculpt_tiles(row_count);
  MhSculptLayer *layer =
      g_atomic_rc_box_alloc0(sizeof *layer + (size_t)tile_rows * sizeof(MhSculptRow *));
  *layer = (MhSculptLayer){.column_count = column_count,
                           .row_count = row_count,
                           .tile_columns = mh_count_sculpt_tiles(column_count),
                           .tile_rows = tile_rows};
  return layer;
}

MhSculptLayer *
mh_sculpt_layer_copy(const MhSculptLayer *layer) {
  MhSculptLayer *copy = mh_sculpt_layer_new(layer->column_count, layer->row_count);
  copy->source = layer->source ? mh_sculpt_layer_ref(layer->source) : nullptr;
  copy->source_x = layer->source_x;
  copy->source_y = layer->source_y;
  for (int tile_y = 0; tile_y < layer->tile_rows; tile_y++)
    copy->rows_of_tiles[tile_y] = ref_row(layer->rows_of_tiles[tile_y]);
  return copy;
}

MhSculptLayer *
mh_sculpt_layer_ref(const MhSculptLayer *layer) {
  return g_atomic_rc_box_acquire((MhSculptLayer *)layer);
}

static void
clear_layer(gpointer data) {
  MhSculptLayer *layer = data;
  for (int tile_y = 0; tile_y < layer->tile_rows; tile_y++)
    unref_row(layer->rows_of_tiles[tile_y]);
  if (layer->source)
    g_atomic_rc_box_release_full(layer->source, clear_layer);
}

void
mh_sculpt_layer_unref(MhSculptLayer *layer) {
  g_atomic_rc_box_release_full(layer, clear_layer);
}

static MhSculptRow *
get_row(const MhSculptLayer *layer, int tile_y) {
  return layer ? layer->rows_of_tiles[tile_y] : nullptr;
}

MhChannelTiles
mh_sculpt_layer_get_tiles(const MhSculptLayer *layer, int tile_x, int tile_y) {
  const MhSculptRow *row = get_row(layer, tile_y);
  return row ? row->tiles[tile_x] : (MhChannelTiles){};
}

bool
mh_sculpt_layer_has_channel(const MhSculptLayer *layer, MhSculptChannel channel) {
  for (int tile_y = 0; layer && tile_y < layer->tile_rows; tile_y++)
    for (int tile_x = 0; layer->rows_of_tiles[tile_y] && tile_x < layer->tile_columns; tile_x++)
      if (layer->rows_of_tiles[tile_y]->tiles[tile_x].channels[channel])
        return true;
  return false;
}

bool
mh_sculpt_layer_is_empty(const MhSculptLayer *layer) {
  return !(layer && layer->source) && !mh_sculpt_layer_has_channel(layer, MH_CHANNEL_OFFSET) &&
         !mh_sculpt_layer_has_channel(layer, MH_CHANNEL_REPLACE_WEIGHT) &&
         !mh_sculpt_layer_has_channel(layer, MH_CHANNEL_SMOOTH_WEIGHT);
}

static bool
is_all_zero(const float *tile) {
  for (int i = 0; i < MH_SCULPT_TILE_AREA; i++)
    if (tile[i] != 0)
      return false;
  return true;
}

void
mh_sculpt_layer_set_tile(MhSculptLayer *layer, int tile_x, int tile_y, MhSculptChannel channel,
                         const float *tile) {
  if (tile && is_all_zero(tile))
    g_clear_pointer(&tile, mh_sculpt_tile_unref);
  if (!tile && !mh_sculpt_layer_get_tiles(layer, tile_x, tile_y).channels[channel])
    return;
  MhSculptRow **row = &layer->rows_of_tiles[tile_y];
  if (!*row || !g_atomic_ref_count_compare(&(*row)->ref_count, 1)) {
    MhSculptRow *shared_row = *row;
    *row = copy_row(shared_row, layer->tile_columns);
    unref_row(shared_row);
  }
  const float **slot = &(*row)->tiles[tile_x].channels[channel];
  if (*slot)
    mh_sculpt_tile_unref(*slot);
  *slot = tile;
}

MhSpan
mh_sculpt_layer_diff_row(const MhSculptLayer *a, const MhSculptLayer *b, int tile_y) {
  MhSpan span = {};
  int tile_count = get_row(a, tile_y) == get_row(b, tile_y) ? 0 : (a ? a : b)->tile_columns;
  for (int tile_x = 0; tile_x < tile_count; tile_x++) {
    MhChannelTiles tiles_a = mh_sculpt_layer_get_tiles(a, tile_x, tile_y);
    MhChannelTiles tiles_b = mh_sculpt_layer_get_tiles(b, tile_x, tile_y);
    if (memcmp(tiles_a.channels, tiles_b.channels, sizeof tiles_a.channels) != 0)
      span = mh_span_union(span, (MhSpan){tile_x, tile_x + 1});
  }
  return span;
}

MhSculptLayer *
mh_sculpt_layer_update_incrementally(const MhSculptLayer *current, const MhSculptLayer *target,
                                     int max_tiles, int *next_tile_y) {
  if (!current && !target)
    return nullptr;
  g_autoptr(MhSculptLayer) partial =
      current ? mh_sculpt_layer_copy(current)
              : mh_sculpt_layer_new(target->column_count, target->row_count);
  for (int i = 0; i < partial->tile_rows; i++, ++*next_tile_y) {
    *next_tile_y %= partial->tile_rows;
    MhSpan span = mh_sculpt_layer_diff_row(current, target, *next_tile_y);
    if (span.first < span.end && max_tiles <= 0)
      return g_steal_pointer(&partial);
    max_tiles -= span.end - span.first;
    unref_row(partial->rows_of_tiles[*next_tile_y]);
    partial->rows_of_tiles[*next_tile_y] = ref_row(get_row(target, *next_tile_y));
  }
  return target ? mh_sculpt_layer_ref(target) : nullptr;
}

size_t
mh_sculpt_layer_get_unshared_byte_size(const MhSculptLayer *layer, const MhSculptLayer *other) {
  if (!layer || layer == other)
    return 0;
  if (other && (other->column_count != layer->column_count || other->row_count != layer->row_count))
    other = nullptr;
  size_t byte_size = (size_t)layer->tile_rows * sizeof(MhSculptRow *);
  for (int tile_y = 0; tile_y < layer->tile_rows; tile_y++) {
    const MhSculptRow *row = layer->rows_of_tiles[tile_y];
    if (!row || row == get_row(other, tile_y))
      continue;
    byte_size += get_row_byte_size(layer->tile_columns);
    for (int tile_x = 0; tile_x < layer->tile_columns; tile_x++)
      for (MhSculptChannel channel = 0; channel < MH_STORED_CHANNEL_COUNT; channel++) {
        const float *tile = row->tiles[tile_x].channels[channel];
        if (tile && tile != mh_sculpt_layer_get_tiles(other, tile_x, tile_y).channels[channel])
          byte_size += MH_SCULPT_TILE_AREA * sizeof(float);
      }
  }
  return byte_size;
}

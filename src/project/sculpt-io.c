#include "project/sculpt-io.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/container/json.h"
#include "terrain/model/limits.h"

#include <string.h>

/* The format of one tile in sculpt.bin. */
typedef struct {
  guint16 tile_x, tile_y;
  guint32 channel;
  float samples[MH_SCULPT_TILE_AREA];
} TileRecord;

static GBytes *
encode_tiles(const MhSculptLayer *layer) {
  GArray *records = g_array_new(false, false, sizeof(TileRecord));
  for (int tile_y = 0; tile_y < layer->tile_rows; tile_y++)
    for (int tile_x = 0; tile_x < layer->tile_columns; tile_x++)
      for (MhSculptChannel channel = 0; channel < MH_STORED_CHANNEL_COUNT; channel++) {
        const float *tile = mh_sculpt_layer_get_tiles(layer, tile_x, tile_y).channels[channel];
        TileRecord record = {(guint16)tile_x, (guint16)tile_y, channel};
        if (tile) {
          memcpy(record.samples, tile, sizeof record.samples);
          g_array_append_val(records, record);
        }
      }
  size_t size = records->len * sizeof(TileRecord);
  return g_bytes_new_take(g_array_free(records, false), size);
}

static bool
is_record_valid(const TileRecord *record, const MhSculptLayer *layer) {
  /* The limit allows for overshoot from resampling. */
  float max_magnitude =
      record->channel % MH_VALUE_CHANNEL_COUNT == MH_CHANNEL_OFFSET ? 4.0F * MH_MAX_HEIGHT : 4;
  /* An int, so that the loop vectorises. */
  int is_valid = record->tile_x < layer->tile_columns && record->tile_y < layer->tile_rows &&
                 record->channel < MH_STORED_CHANNEL_COUNT;
  for (int i = 0; i < MH_SCULPT_TILE_AREA; i++)
    is_valid &= fabsf(record->samples[i]) <= max_magnitude;
  return is_valid;
}

static MhSculptLayer *
decode_layer(JsonNode *resolution, GBytes *member) {
  double samples[2];
  size_t size = 0;
  const TileRecord *records = member ? g_bytes_get_data(member, &size) : nullptr;
  if (!member || size % sizeof *records != 0 || !mh_json_get_numbers(resolution, 2, samples) ||
      MIN(samples[0], samples[1]) < 2 || MAX(samples[0], samples[1]) > MH_MAX_RESOLUTION)
    return nullptr;
  g_autoptr(MhSculptLayer) layer = mh_sculpt_layer_new((int)samples[0], (int)samples[1]);
  for (size_t i = 0; i < size / sizeof *records; i++) {
    if (!is_record_valid(&records[i], layer))
      return nullptr;
    mh_sculpt_layer_set_tile(
        layer, records[i].tile_x, records[i].tile_y, records[i].channel,
        memcpy(mh_sculpt_tile_new(), records[i].samples, sizeof records[i].samples));
  }
  return g_steal_pointer(&layer);
}

/* `index` is 0 for the layer itself, and counts its sources from 1. */
static char *
format_member_name(guint index) {
  return index == 0 ? g_strdup("sculpt.bin") : g_strdup_printf("sculpt-base-%u.bin", index);
}

static JsonArray *
encode_resolution(const MhSculptLayer *layer) {
  return mh_json_new_numbers((double[]){layer->column_count, layer->row_count}, 2);
}

void
mh_sculpt_layer_write_members(JsonObject *root, GHashTable *members, const MhSculptLayer *layer) {
  if (mh_sculpt_layer_is_empty(layer))
    return;
  json_object_set_array_member(root, "sculpt", encode_resolution(layer));
  g_hash_table_insert(members, format_member_name(0), encode_tiles(layer));
  if (!layer->source)
    return;
  JsonArray *sources = json_array_new();
  for (guint index = 1; layer->source; layer = layer->source, index++) {
    JsonObject *entry = json_object_new();
    json_object_set_array_member(entry, "samples", encode_resolution(layer->source));
    json_object_set_array_member(
        entry, "transform",
        mh_json_new_numbers((double[]){layer->source_x.first, layer->source_x.step,
                                       layer->source_y.first, layer->source_y.step},
                            4));
    json_array_add_object_element(sources, entry);
    g_hash_table_insert(members, format_member_name(index), encode_tiles(layer->source));
  }
  json_object_set_array_member(root, "sculpt_bases", sources);
}

[[nodiscard]] static MhSculptLayer *
read_layer(JsonNode *resolution, GHashTable *members, guint index, GError **error) {
  g_autofree char *name = format_member_name(index);
  MhSculptLayer *layer = decode_layer(resolution, g_hash_table_lookup(members, name));
  if (!layer)
    mh_set_failure(error, _("%s in the project is damaged"), name);
  g_hash_table_remove(members, name);
  return layer;
}

[[nodiscard]] static bool
read_sources(JsonArray *sources, GHashTable *members, MhSculptLayer *layer, GError **error) {
  bool is_valid = sources && json_array_get_length(sources) <= MH_MAX_SCULPT_SOURCES;
  for (guint i = 0; is_valid && i < json_array_get_length(sources); i++, layer = layer->source) {
    JsonObject *entry = mh_json_get_object(json_array_get_element(sources, i));
    double transform[4];
    is_valid = entry &&
               mh_json_get_numbers(json_object_get_member(entry, "transform"), 4, transform) &&
               transform[1] > 0 && transform[3] > 0;
    if (!is_valid)
      break;
    layer->source_x = (MhResampleAxis){transform[0], transform[1]};
    layer->source_y = (MhResampleAxis){transform[2], transform[3]};
    layer->source = read_layer(json_object_get_member(entry, "samples"), members, i + 1, error);
    if (!layer->source)
      return false;
  }
  if (!is_valid)
    mh_set_failure(error, _("%s in the project is damaged"), "sculpt_bases");
  return is_valid;
}

bool
mh_sculpt_layer_read_members(JsonObject *root, GHashTable *members, MhSculptLayer **layer,
                             GError **error) {
  JsonNode *resolution = json_object_get_member(root, "sculpt");
  JsonNode *sources = json_object_get_member(root, "sculpt_bases");
  if (!resolution && !sources)
    return true;
  *layer = read_layer(resolution, members, 0, error);
  return *layer && (!sources || read_sources(mh_json_get_array(sources), members, *layer, error));
}

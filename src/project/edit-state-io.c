#include "project/edit-state-io.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/container/json.h"
#include "project/sculpt-io.h"
#include "terrain/model/preset.h"
#include "terrain/model/region-parameters.h"

static const char REFERENCE_IMAGE_MEMBER[] = "tracing.png";

/* The settings that "latitude" holds as a pair. */
static const char *const LATITUDE_NAMES[] = {"latitude_north", "latitude_south"};

static void
write_appearance(JsonObject *object, const MhAppearance *appearance) {
  mh_json_write_settings(object, mh_appearance_settings, appearance);
  JsonArray *latitudes = json_array_new();
  for (size_t i = 0; i < G_N_ELEMENTS(LATITUDE_NAMES); i++) {
    json_array_add_element(latitudes, json_object_dup_member(object, LATITUDE_NAMES[i]));
    json_object_remove_member(object, LATITUDE_NAMES[i]);
  }
  json_object_set_array_member(object, "latitude", latitudes);
}

/* Replaces any "latitude" in `object`, which may be nullptr, by its two settings. */
[[nodiscard]] static bool
expand_latitudes(JsonObject *object, GError **error) {
  JsonNode *node = object ? json_object_get_member(object, "latitude") : nullptr;
  JsonArray *latitudes = mh_json_get_array(node);
  if (!node)
    return true;
  if (latitudes ? json_array_get_length(latitudes) != G_N_ELEMENTS(LATITUDE_NAMES)
                : !JSON_NODE_HOLDS_NULL(node) && g_strcmp0(mh_json_get_string(node), "auto") != 0) {
    mh_set_failure(error, _("latitude must be [north, south]"));
    return false;
  }
  for (guint i = 0; latitudes && i < G_N_ELEMENTS(LATITUDE_NAMES); i++)
    json_object_set_member(object, LATITUDE_NAMES[i], json_array_dup_element(latitudes, i));
  json_object_remove_member(object, "latitude");
  return true;
}

/* A preset supplies the default climate. */
[[nodiscard]] static bool
read_appearance(JsonObject *root, MhAppearance *appearance, GError **error) {
  JsonNode *preset_node = json_object_get_member(root, "preset");
  int preset = MH_PRESET_CUSTOM;
  if (preset_node && !mh_json_read_setting(preset_node, mh_preset_settings, &preset, error))
    return false;
  (void)mh_preset_get_climate(preset, &appearance->climate);
  return expand_latitudes(mh_json_get_object(json_object_get_member(root, "appearance")), error) &&
         mh_json_read_section(root, "appearance", mh_appearance_settings, appearance, error);
}

void
mh_edit_state_write(JsonObject *root, GHashTable *members, const MhEditState *state) {
  write_appearance(mh_json_add_object(root, "appearance"), &state->appearance);
  mh_json_write_settings(mh_json_add_object(root, "atari"), mh_atari_settings, &state->atari);
  if (state->reference_image)
    g_hash_table_insert(members, g_strdup(REFERENCE_IMAGE_MEMBER),
                        g_bytes_ref(state->reference_image->png));
  mh_sculpt_layer_write_members(root, members, state->sculpt_layer);
}

bool
mh_edit_state_read(JsonObject *root, GHashTable *members, MhEditState *state, GError **error) {
  if (!read_appearance(root, &state->appearance, error) ||
      !mh_json_read_section(root, "atari", mh_atari_settings, &state->atari, error))
    return false;
  GBytes *png = g_hash_table_lookup(members, REFERENCE_IMAGE_MEMBER);
  if (png)
    state->reference_image = mh_reference_image_decode(png, true, error);
  if (png && !state->reference_image) {
    g_prefix_error(error, "%s: ", REFERENCE_IMAGE_MEMBER);
    return false;
  }
  return mh_sculpt_layer_read_members(root, members, &state->sculpt_layer, error);
}

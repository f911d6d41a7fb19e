/* JSON-GLib, with the checks that it lacks. */
#pragma once

#include "base/setting.h"

#include <json-glib/json-glib.h>

constexpr int MH_MAX_JSON_MEBIBYTES = 64;

/* The document must be one object. */
[[nodiscard]] JsonObject *mh_json_parse(GBytes *text, GError **error);
GBytes *mh_json_serialise(JsonObject *object);

/* These accept nullptr for a missing node, and return false or nullptr for a value of another type.
 * A number may be quoted. */
bool mh_json_get_number(JsonNode *node, double *number);
bool mh_json_get_numbers(JsonNode *node, guint count, double *numbers);
const char *mh_json_get_string(JsonNode *node);
JsonObject *mh_json_get_object(JsonNode *node);
JsonArray *mh_json_get_array(JsonNode *node);

JsonArray *mh_json_new_numbers(const double *numbers, guint count);

[[nodiscard]] bool mh_json_read_setting(JsonNode *node, const MhSetting *setting, void *values,
                                        GError **error);

/* Reads every member as a setting, except those in the nullptr-terminated `other_keys`. An unknown
 * key is an error, because it is probably a typing mistake. */
[[nodiscard]] bool mh_json_read_settings(JsonObject *object, const MhSetting *table, void *values,
                                         const char *const *other_keys, GError **error);

/* Likewise for the object that is member `name` of `root`, if it exists. */
[[nodiscard]] bool mh_json_read_section(JsonObject *root, const char *name, const MhSetting *table,
                                        void *values, GError **error);

/* Returns the new member, which `object` owns. */
JsonObject *mh_json_add_object(JsonObject *object, const char *name);

void mh_json_write_setting(JsonObject *object, const MhSetting *setting, double value);
void mh_json_write_settings(JsonObject *object, const MhSetting *table, const void *values);

/* The preset, climate and terrain settings of a region mark in JSON. */
#pragma once

#include "terrain/model/region-parameters.h"

#include <json-glib/json-glib.h>

/* Adds the keys that it accepts to `known_keys`, and ignores the others. */
[[nodiscard]] bool mh_region_parameters_read_json(JsonObject *object,
                                                  MhRegionParameters *parameters,
                                                  GStrvBuilder *known_keys, GError **error);

/* Writes only what the region sets. */
void mh_region_parameters_write_json(JsonObject *object, const MhRegionParameters *parameters);

/* The settings and marks of project.json. */
#pragma once

#include "project/marks-json.h"

[[nodiscard]] MhTerrainSpec *mh_terrain_spec_from_json(JsonObject *root, MhProjectFiles files,
                                                       GError **error);
JsonObject *mh_terrain_spec_to_json(const MhTerrainSpec *spec, GHashTable *members);

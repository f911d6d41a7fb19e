/* The rasters of a project file: the base DEM and the generated terrain. */
#pragma once

#include "terrain/model/terrain.h"

#include <json-glib/json-glib.h>

/* Does nothing if `grid` is nullptr. */
void mh_grid_write_member(GHashTable *members, const char *name, const MhGrid *grid);

/* These remove the member that they read. */
[[nodiscard]] MhGrid *mh_grid_read_member(GHashTable *members, const char *name,
                                          MhGridGeometry geometry, GError **error);
[[nodiscard]] bool mh_grid_read_optional_member(GHashTable *members, const char *name,
                                                MhGridGeometry geometry, MhGrid **grid,
                                                GError **error);

/* `root` is project.json; `members` are those of the zip. `base_dem` may be nullptr. */
void mh_base_dem_write_members(JsonObject *root, GHashTable *members, const MhBaseDem *base_dem);
[[nodiscard]] bool mh_base_dem_read_members(JsonObject *root, GHashTable *members,
                                            MhTerrainSpec *spec, GError **error);

/* The terrain is tagged with a hash of `json`, the text of project.json. */
void mh_terrain_write_members(GHashTable *members, GBytes *json, const MhTerrain *terrain);

/* Leaves `*terrain` unchanged if none is stored, or if `json` does not match its hash. */
[[nodiscard]] bool mh_terrain_read_members(GHashTable *members, GBytes *json,
                                           const MhTerrainSpec *spec, MhTerrain **terrain,
                                           GError **error);

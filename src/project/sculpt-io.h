/* The sculpt layer and its sources in a project file, which calls them "sculpt_bases". */
#pragma once

#include "terrain/sculpt/layer.h"

#include <json-glib/json-glib.h>

/* `root` is project.json; `members` are those of the zip. `layer` may be nullptr. */
void mh_sculpt_layer_write_members(JsonObject *root, GHashTable *members,
                                   const MhSculptLayer *layer);

/* Leaves `*layer` unchanged if the project has none. The caller owns it even after a failure. */
[[nodiscard]] bool mh_sculpt_layer_read_members(JsonObject *root, GHashTable *members,
                                                MhSculptLayer **layer, GError **error);

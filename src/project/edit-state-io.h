/* The edit state in a project file. `root` is project.json; `members` are those of the zip. */
#pragma once

#include "project/edit-state.h"

#include <json-glib/json-glib.h>

void mh_edit_state_write(JsonObject *root, GHashTable *members, const MhEditState *state);
[[nodiscard]] bool mh_edit_state_read(JsonObject *root, GHashTable *members, MhEditState *state,
                                      GError **error);

/* The saved export requests of a project: its JSON member "exports". */
#pragma once

#include "formats/container/json.h"

/* Paths are stored relative to `project_directory`. If the file `is_shared`, a directory outside
 * that one is stored as an ID. */
void mh_export_requests_write_json(JsonObject *root, const GPtrArray *requests,
                                   const char *project_directory, bool is_shared);

/* Leaves `requests` unchanged if the member is absent. */
[[nodiscard]] bool mh_export_requests_read_json(JsonObject *root, const char *project_directory,
                                                GPtrArray **requests, GError **error);

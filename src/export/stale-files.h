/* Finds the outputs of an earlier export to the same path that the next one will not replace. */
#pragma once

#include "formats/container/json.h"
#include "project/export-manifest.h"

/* Adds them to `stale_paths`. Files that are named like outputs but may be the user's go to
 * `kept_paths`. `output_paths` is the set that the new export writes. */
void mh_stale_files_find(const char *export_path, GHashTable *output_paths,
                         const MhExportManifest *manifest, GPtrArray *stale_paths,
                         GPtrArray *kept_paths);

/* Returns nullptr unless the file holds a JSON object. */
JsonObject *mh_export_load_json(const char *path);

/* The "marks" array of project.json, which also holds the water mask and eraser strokes. */
#pragma once

#include "project/exemplar-io.h"
#include "terrain/model/spec.h"

#include <json-glib/json-glib.h>

/* Where the mask's image is looked up: in the archive, and then beside a bare project.json. */
typedef struct {
  GHashTable *members;
  const char *directory;             /* May be nullptr. */
  MhExemplarReader *exemplar_reader; /* Set by mh_terrain_spec_from_json(). */
} MhProjectFiles;

[[nodiscard]] bool mh_marks_from_json(JsonNode *node, MhProjectFiles files, MhTerrainSpec *spec,
                                      GError **error);

/* Adds the mask's image and the regions' exemplars to `members`. */
JsonArray *mh_marks_to_json(const MhTerrainSpec *spec, GHashTable *members);

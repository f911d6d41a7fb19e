/* The "exemplar" value of a map or a region: a reference to a DEM file, or to stored data. */
#pragma once

#include "terrain/model/exemplar.h"

#include <json-glib/json-glib.h>

/* Reads the exemplars of one project. Equal values give the same MhExemplar. */
typedef struct MhExemplarReader MhExemplarReader;

/* Borrows `members`, those of the archive, and `directory`, in which a bare project.json lies.
 * If `directory` is nullptr, no file is read. */
MhExemplarReader *mh_exemplar_reader_new(GHashTable *members, const char *directory);
void mh_exemplar_reader_free(MhExemplarReader *reader);

/* Sets `*exemplar` to a new reference, unless `node` is nullptr or a JSON null. */
[[nodiscard]] bool mh_exemplar_reader_read(MhExemplarReader *reader, JsonNode *node,
                                           MhExemplar **exemplar, GError **error);

/* Sets "exemplar" in `object`, and adds the data to `members`. `exemplar` may be nullptr. */
void mh_exemplar_write_members(JsonObject *object, GHashTable *members, const MhExemplar *exemplar);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhExemplarReader, mh_exemplar_reader_free)

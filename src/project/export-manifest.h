/* This user's record of the last export to one path: its files and the project that owns it. */
#pragma once

#include <glib.h>

typedef struct {
  char *export_path;
  char *owner; /* Resolved path of the project that saves this export, or nullptr. */
  GHashTable
      *entries; /* Maps a file name to its size and modification time when written, as text. */
} MhExportManifest;

/* Returns an empty manifest if none is recorded. */
MhExportManifest *mh_export_manifest_load(const char *export_path);
void mh_export_manifest_save(const MhExportManifest *manifest);
void mh_export_manifest_free(MhExportManifest *manifest);

void mh_export_manifest_set_owner(MhExportManifest *manifest, const char *project_path);

/* Each `path` is in the directory of the export. This records the current state of the file. */
void mh_export_manifest_add_file(MhExportManifest *manifest, const char *path);
bool mh_export_manifest_has_file(const MhExportManifest *manifest, const char *path);

/* Whether the export wrote the file, and it is unmodified since. */
bool mh_export_manifest_matches_file(const MhExportManifest *manifest, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhExportManifest, mh_export_manifest_free)

/* Resolves the paths that the user gave to the files that hold the heights. */
#pragma once

#include "base/progress.h"

/* The limits that docs/elevation.md states. */
constexpr int MH_MAX_SOURCE_TILE_COUNT = 1024;
constexpr int MH_MAX_UNPACKED_GIB = 8;

typedef struct {
  char *path;
  char *label; /* For messages, such as "tiles.zip: N42E001.hgt". */
  bool is_unpacked;
} MhSourceFile;

typedef struct {
  GArray *files;             /* MhSourceFile */
  char *temporary_directory; /* For unpacked archives, or nullptr. */
  GPtrArray *skipped_names;  /* Members of archives that might hold heights, but were not chosen. */
} MhSourceFiles;

/* The extensions, without dots, for a file chooser's filter. Ends with nullptr. */
extern const char *const mh_dem_extensions[];

/* Unpacks archives, and follows a header or any file of an SDTS transfer to the one that opens.
 * Errors name the file. */
[[nodiscard]] MhSourceFiles *mh_source_files_open(const char *const *paths, MhProgress *progress,
                                                  GError **error);

/* Removes what was unpacked. */
void mh_source_files_free(MhSourceFiles *source_files);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhSourceFiles, mh_source_files_free)

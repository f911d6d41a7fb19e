/* GDAL's whole file layer, replaced by read-only access to the files of open data sets. A header
 * can name any other file or a URL, and drivers write caches beside their input. */
#pragma once

#include <glib.h>

/* Lets GDAL read the files in `directory` whose names match a regular expression. */
typedef struct MhGdalScope MhGdalScope;
MhGdalScope *mh_gdal_scope_new(const char *directory, const char *file_name_pattern);
void mh_gdal_scope_free(MhGdalScope *scope);

/* GDAL then reads `contents` in place of the file. One file for each scope. */
void mh_gdal_scope_replace_file(MhGdalScope *scope, const char *path, GBytes *contents);

/* Afterwards GDAL writes no file, reads none outside a scope, and reaches no network. */
void mh_gdal_install_sandbox(void);

/* Whether the last file that GDAL tried to open on this thread was outside every scope. */
bool mh_gdal_was_last_open_denied(void);

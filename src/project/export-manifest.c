#include "project/export-manifest.h"

#include "base/file.h"
#include "project/user-state.h"

#include <glib/gstdio.h>
#include <stdint.h>

static const char CATEGORY[] = "exports";

/* Only the directory is resolved: auxiliary files are written beside a symbolic link, not beside
 * its target. */
static char *
dup_key(const char *export_path) {
  g_autofree char *directory = g_path_get_dirname(export_path);
  g_autofree char *resolved = mh_path_dup_resolved(directory);
  g_autofree char *name = g_path_get_basename(export_path);
  return g_build_filename(resolved, name, nullptr);
}

MhExportManifest *
mh_export_manifest_load(const char *export_path) {
  MhExportManifest *manifest = g_new(MhExportManifest, 1);
  *manifest = (MhExportManifest){
      .export_path = dup_key(export_path),
      .entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
  };
  g_autoptr(GVariant) record = mh_user_state_read(CATEGORY, manifest->export_path, "(aya(ays))");
  if (!record)
    return manifest;
  const char *owner = nullptr;
  g_autoptr(GVariantIter) entries = nullptr;
  g_variant_get(record, "(^&aya(ays))", &owner, &entries);
  manifest->owner = *owner ? g_strdup(owner) : nullptr;
  for (char *name, *version; g_variant_iter_next(entries, "(^ays)", &name, &version);)
    g_hash_table_insert(manifest->entries, name, version);
  return manifest;
}

void
mh_export_manifest_save(const MhExportManifest *manifest) {
  GVariantBuilder entries;
  g_variant_builder_init(&entries, G_VARIANT_TYPE("a(ays)"));
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, manifest->entries);
  for (gpointer name, version; g_hash_table_iter_next(&iterator, &name, &version);)
    g_variant_builder_add(&entries, "(^ays)", name, version);
  mh_user_state_write(
      CATEGORY, manifest->export_path,
      g_variant_new("(^aya(ays))", manifest->owner ? manifest->owner : "", &entries));
}

void
mh_export_manifest_free(MhExportManifest *manifest) {
  g_free(manifest->export_path);
  g_free(manifest->owner);
  g_hash_table_unref(manifest->entries);
  g_free(manifest);
}

void
mh_export_manifest_set_owner(MhExportManifest *manifest, const char *project_path) {
  g_free(manifest->owner);
  manifest->owner = project_path ? mh_path_dup_resolved(project_path) : nullptr;
}

/* Not a checksum, which would take longer than writing the file. Returns "" if it is missing. */
static char *
dup_version(const char *path) {
  GStatBuf status;
  return g_stat(path, &status) == 0
             ? g_strdup_printf("%jd %jd.%09ld", (intmax_t)status.st_size,
                               (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec)
             : g_strdup("");
}

static const char *
find_version(const MhExportManifest *manifest, const char *path) {
  g_autofree char *name = g_path_get_basename(path);
  return g_hash_table_lookup(manifest->entries, name);
}

void
mh_export_manifest_add_file(MhExportManifest *manifest, const char *path) {
  g_hash_table_insert(manifest->entries, g_path_get_basename(path), dup_version(path));
}

bool
mh_export_manifest_has_file(const MhExportManifest *manifest, const char *path) {
  return find_version(manifest, path) != nullptr;
}

bool
mh_export_manifest_matches_file(const MhExportManifest *manifest, const char *path) {
  g_autofree char *version = dup_version(path);
  return g_strcmp0(find_version(manifest, path), version) == 0;
}

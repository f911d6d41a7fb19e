#include "project/input-paths.h"

#include "base/file.h"
#include "project/user-state.h"

static const char CATEGORY[] = "inputs";

static char *
dup_image_key(GBytes *png) {
  return g_compute_checksum_for_bytes(G_CHECKSUM_MD5, png);
}

static char *
dup_dem_key(const char *names, const MhGrid *heights) {
  /* One row distinguishes DEMs of the same name, and does not depend on the map's extent. */
  g_autofree char *checksum = g_compute_checksum_for_data(
      G_CHECKSUM_MD5, (const guchar *)mh_grid_get_row(heights, heights->geometry.row_count / 2),
      (size_t)heights->geometry.column_count * sizeof(float));
  return g_strconcat(names, checksum, nullptr);
}

static char *
dup_base_dem_key(const MhBaseDem *base_dem) {
  g_autofree char *names = g_strjoinv("/", base_dem->source_names);
  return dup_dem_key(names, base_dem->heights);
}

static GStrv
dup_recorded_paths(const char *key) {
  g_autoptr(GVariant) record = mh_user_state_read(CATEGORY, key, "aay");
  return record ? g_variant_dup_bytestring_array(record, nullptr) : g_new0(char *, 1);
}

static void
record_paths(const char *key, const char *const *paths) {
  g_auto(GStrv) recorded = dup_recorded_paths(key);
  g_autoptr(GPtrArray) merged = g_ptr_array_new_with_free_func(g_free);
  for (; *paths; paths++) {
    g_autofree char *path = mh_path_dup_resolved(*paths);
    if (!g_strv_contains((const char *const *)recorded, path))
      g_ptr_array_add(merged, g_steal_pointer(&path));
  }
  if (merged->len == 0)
    return;
  for (GStrv path = recorded; *path; path++)
    if (g_file_test(*path, G_FILE_TEST_EXISTS))
      g_ptr_array_add(merged, g_strdup(*path));
  mh_user_state_write(
      CATEGORY, key,
      g_variant_new_bytestring_array((const char *const *)merged->pdata, merged->len));
}

void
mh_input_files_record_image(GBytes *png, const char *path) {
  g_autofree char *key = dup_image_key(png);
  record_paths(key, (const char *[]){path, nullptr});
}

void
mh_input_files_record_base_dem(const MhBaseDem *base_dem, const char *const *paths) {
  g_autofree char *key = dup_base_dem_key(base_dem);
  record_paths(key, paths);
}

void
mh_input_files_record_exemplar(const MhExemplar *exemplar, const char *const *paths) {
  g_autofree char *key = dup_dem_key(exemplar->source_name, exemplar->heights);
  record_paths(key, paths);
}

GStrv
mh_input_files_dup_image_paths(GBytes *png) {
  g_autofree char *key = dup_image_key(png);
  return dup_recorded_paths(key);
}

GStrv
mh_input_files_dup_base_dem_paths(const MhBaseDem *base_dem) {
  g_autofree char *key = dup_base_dem_key(base_dem);
  return dup_recorded_paths(key);
}

GStrv
mh_input_files_dup_exemplar_paths(const MhExemplar *exemplar) {
  g_autofree char *key = dup_dem_key(exemplar->source_name, exemplar->heights);
  return dup_recorded_paths(key);
}

GStrv
mh_input_files_dup_all_paths(void) {
  g_autoptr(GPtrArray) records = mh_user_state_read_all(CATEGORY, "aay");
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (guint i = 0; i < records->len; i++) {
    g_autofree const char **paths = g_variant_get_bytestring_array(records->pdata[i], nullptr);
    g_strv_builder_addv(builder, paths);
  }
  return g_strv_builder_end(builder);
}

/* Each record is one file, so that concurrent processes need no lock. */
#include "project/user-state.h"

static char *
dup_category_directory(const char *category) {
  return g_build_filename(g_get_user_state_dir(), "molehill", category, nullptr);
}

static char *
dup_record_path(const char *category, const char *key) {
  g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
  g_autofree char *directory = dup_category_directory(category);
  return g_build_filename(directory, name, nullptr);
}

static GVariant *
read_record(const char *path, const char *type) {
  g_autofree char *text = nullptr;
  return g_file_get_contents(path, &text, nullptr, nullptr)
             ? g_variant_parse(G_VARIANT_TYPE(type), text, nullptr, nullptr, nullptr)
             : nullptr;
}

GVariant *
mh_user_state_read(const char *category, const char *key, const char *type) {
  g_autofree char *path = dup_record_path(category, key);
  return read_record(path, type);
}

GPtrArray *
mh_user_state_read_all(const char *category, const char *type) {
  GPtrArray *records = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);
  g_autofree char *directory = dup_category_directory(category);
  g_autoptr(GDir) listing = g_dir_open(directory, 0, nullptr);
  for (const char *name; listing && (name = g_dir_read_name(listing));) {
    g_autofree char *path = g_build_filename(directory, name, nullptr);
    GVariant *record = read_record(path, type);
    if (record)
      g_ptr_array_add(records, record);
  }
  return records;
}

void
mh_user_state_write(const char *category, const char *key, GVariant *record) {
  g_autoptr(GVariant) owned = g_variant_ref_sink(record);
  g_autofree char *text = g_variant_print(owned, false);
  g_autofree char *path = dup_record_path(category, key);
  g_autofree char *directory = g_path_get_dirname(path);
  g_mkdir_with_parents(directory, 0700);
  g_file_set_contents_full(
      path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, nullptr);
}

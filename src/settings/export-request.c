#include "settings/export-request.h"

#include "base/file.h"

MhExportRequest *
mh_export_request_new(const char *path) {
  MhExportRequest *request = g_new0(MhExportRequest, 1);
  request->path = g_strdup(path);
  /* The keys belong to the settings table. */
  request->explicit_options = g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, g_free);
  return request;
}

MhExportRequest *
mh_export_request_copy(const MhExportRequest *request, const char *path) {
  MhExportRequest *copy = mh_export_request_new(path);
  GHashTableIter options;
  g_hash_table_iter_init(&options, request->explicit_options);
  for (gpointer name, value; g_hash_table_iter_next(&options, &name, &value);)
    g_hash_table_insert(copy->explicit_options, name, g_memdup2(value, sizeof(double)));
  return copy;
}

void
mh_export_request_free(MhExportRequest *request) {
  g_free(request->path);
  g_hash_table_unref(request->explicit_options);
  g_free(request->directory_id);
  g_free(request->source_project_path);
  g_free(request);
}

bool
mh_export_request_has_option(const MhExportRequest *request, const char *name) {
  return g_hash_table_contains(request->explicit_options, name);
}

double
mh_export_request_get_option(const MhExportRequest *request, const char *name) {
  const double *value = g_hash_table_lookup(request->explicit_options, name);
  return value ? *value : mh_settings_find(mh_export_get_settings(), name)->default_value;
}

void
mh_export_request_set_option(MhExportRequest *request, const char *name, double value) {
  const MhSetting *setting = mh_settings_find(mh_export_get_settings(), name);
  /* Stores the value as its field would hold it, such as rounded to an integer. */
  MhExportOptions options = {};
  mh_setting_set_value(setting, &options, value);
  double stored_value = mh_setting_get_value(setting, &options);
  g_hash_table_insert(request->explicit_options, (gpointer)setting->name,
                      g_memdup2(&stored_value, sizeof stored_value));
}

void
mh_export_request_unset_option(MhExportRequest *request, const char *name) {
  g_hash_table_remove(request->explicit_options, name);
}

void
mh_export_request_apply_options(const MhExportRequest *request, MhExportOptions *options) {
  for (const MhSetting *setting = mh_export_get_settings(); setting->name; setting++)
    if (mh_export_request_has_option(request, setting->name))
      mh_setting_set_value(setting, options, mh_export_request_get_option(request, setting->name));
}

char *
mh_export_request_format_arguments(const MhExportRequest *request) {
  GString *arguments = g_string_new(nullptr);
  for (const MhSetting *setting = mh_export_get_settings(); setting->name; setting++) {
    if (!mh_export_request_has_option(request, setting->name))
      continue;
    g_autofree char *name = g_strdelimit(g_strdup(setting->name), "_", '-');
    g_autofree char *value =
        mh_setting_format_value(setting, mh_export_request_get_option(request, setting->name));
    g_string_append_printf(arguments, "%s--%s %s", arguments->len ? " " : "", name, value);
  }
  return g_string_free(arguments, false);
}

bool
mh_export_request_is_resolved(const MhExportRequest *request) {
  return g_path_is_absolute(request->path);
}

const MhExportRequest *
mh_export_requests_find(const GPtrArray *requests, const char *path) {
  g_autofree char *absolute_path = g_canonicalize_filename(path, nullptr);
  g_autofree char *name = g_path_get_basename(absolute_path);
  const MhExportRequest *found = nullptr;
  for (guint i = 0; requests && i < requests->len; i++) {
    const MhExportRequest *request = requests->pdata[i];
    if (g_str_equal(request->path, absolute_path))
      return request;
    if (!found && g_str_has_suffix(request->path, name) &&
        (mh_export_request_is_resolved(request) ? mh_path_is_same_file(request->path, absolute_path)
                                                : g_str_equal(request->path, name)))
      found = request;
  }
  return found;
}

static void
append_copy(GPtrArray *requests, const MhExportRequest *request, const char *path,
            const char *directory_id, const char *source_project_path) {
  MhExportRequest *copy = mh_export_request_copy(request, path);
  copy->directory_id = g_strdup(directory_id);
  copy->source_project_path = g_strdup(source_project_path);
  g_ptr_array_add(requests, copy);
}

GPtrArray *
mh_export_requests_replace(const GPtrArray *requests, const char *path,
                           const MhExportRequest *request) {
  const MhExportRequest *replaced = mh_export_requests_find(requests, path);
  g_autofree char *absolute_path = g_canonicalize_filename(path, nullptr);
  GPtrArray *result = g_ptr_array_new_with_free_func((GDestroyNotify)mh_export_request_free);
  for (guint i = 0; requests && i < requests->len; i++) {
    const MhExportRequest *saved = requests->pdata[i];
    if (saved != replaced)
      append_copy(result, saved, saved->path, saved->directory_id, saved->source_project_path);
    else if (request)
      append_copy(result, request, absolute_path, saved->directory_id, nullptr);
  }
  if (request && !replaced)
    append_copy(result, request, absolute_path, nullptr, nullptr);
  if (result->len > MH_MAX_SAVED_EXPORTS)
    g_ptr_array_remove_index(result, 0);
  return result;
}

bool
mh_export_requests_equal(const GPtrArray *a, const GPtrArray *b) {
  guint count = a ? a->len : 0;
  bool equal = count == (b ? b->len : 0);
  for (guint i = 0; equal && i < count; i++) {
    g_autofree char *arguments_a = mh_export_request_format_arguments(a->pdata[i]);
    g_autofree char *arguments_b = mh_export_request_format_arguments(b->pdata[i]);
    equal = g_str_equal(arguments_a, arguments_b) &&
            g_str_equal(((const MhExportRequest *)a->pdata[i])->path,
                        ((const MhExportRequest *)b->pdata[i])->path);
  }
  return equal;
}

#include "project/export-json.h"

#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "project/directory-id.h"
#include "settings/export-request.h"

#include <string.h>

static bool
leaves_directory(const char *relative_path) {
  return g_str_has_prefix(relative_path, "../");
}

static void
write_path(JsonObject *object, const MhExportRequest *request, const char *project_directory,
           bool is_shared) {
  g_autofree char *name = g_path_get_basename(request->path);
  g_autofree char *file = nullptr;
  g_autofree char *id = nullptr;
  if (!mh_export_request_is_resolved(request))
    id = g_strdup(request->directory_id);
  else
    file = mh_path_dup_relative(request->path, project_directory);
  if (file && is_shared && leaves_directory(file)) {
    /* The path may leave the directory only lexically, through a symbolic link. */
    g_autofree char *directory = g_path_get_dirname(request->path);
    g_autofree char *resolved_directory = mh_path_dup_resolved(directory);
    g_autofree char *resolved_path = g_build_filename(resolved_directory, name, nullptr);
    g_autofree char *resolved_project_directory = mh_path_dup_resolved(project_directory);
    g_free(file);
    file = mh_path_dup_relative(resolved_path, resolved_project_directory);
    if (leaves_directory(file))
      id = mh_directory_id_assign(request->directory_id, directory, project_directory);
  }
  g_autofree char *text = g_utf8_make_valid(id ? name : file, -1);
  json_object_set_string_member(object, "file", text);
  if (id)
    json_object_set_string_member(object, "directory_id", id);
}

void
mh_export_requests_write_json(JsonObject *root, const GPtrArray *requests,
                              const char *project_directory, bool is_shared) {
  if (!requests || requests->len == 0)
    return;
  JsonArray *array = json_array_new();
  for (guint i = 0; i < requests->len; i++) {
    const MhExportRequest *request = requests->pdata[i];
    JsonObject *object = json_object_new();
    write_path(object, request, project_directory, is_shared);
    for (const MhSetting *setting = mh_export_get_settings(); setting->name; setting++)
      if (mh_export_request_has_option(request, setting->name))
        mh_json_write_setting(object, setting,
                              mh_export_request_get_option(request, setting->name));
    json_array_add_object_element(array, object);
  }
  json_object_set_array_member(root, "exports", array);
}

[[nodiscard]] static bool
read_request(JsonObject *object, const char *project_directory, GPtrArray *requests,
             GError **error) {
  const char *file = object ? mh_json_get_string(json_object_get_member(object, "file")) : nullptr;
  if (!file || !*file) {
    mh_set_failure(error, _("it must be an object with the name of a file"));
    return false;
  }
  const char *id = mh_json_get_string(json_object_get_member(object, "directory_id"));
  if (json_object_has_member(object, "directory_id") && (!id || strchr(file, '/'))) {
    mh_set_failure(error,
                   _("directory_id must be a string, and file then a name with no directory"));
    return false;
  }
  MhExportOptions options = {};
  if (!mh_json_read_settings(object, mh_export_get_settings(), &options,
                             (const char *[]){"file", "directory_id", nullptr}, error))
    return false;
  MhExportRequest *request = mh_export_request_new(nullptr);
  g_autoptr(GList) members = json_object_get_members(object);
  for (const GList *member = members; member; member = member->next) {
    const MhSetting *setting = mh_settings_find(mh_export_get_settings(), member->data);
    if (setting)
      mh_export_request_set_option(request, setting->name, mh_setting_get_value(setting, &options));
  }
  g_autofree char *directory =
      id ? mh_directory_id_resolve(id, project_directory) : g_strdup(project_directory);
  request->path = id && !directory ? g_strdup(file) : g_canonicalize_filename(file, directory);
  request->directory_id = g_strdup(id);
  g_ptr_array_add(requests, request);
  return true;
}

bool
mh_export_requests_read_json(JsonObject *root, const char *project_directory, GPtrArray **requests,
                             GError **error) {
  JsonNode *node = json_object_get_member(root, "exports");
  JsonArray *array = mh_json_get_array(node);
  if (!node)
    return true;
  if (!array || json_array_get_length(array) > MH_MAX_SAVED_EXPORTS) {
    mh_set_failure(error, _("exports must be a list of at most %u"), MH_MAX_SAVED_EXPORTS);
    return false;
  }
  *requests = g_ptr_array_new_with_free_func((GDestroyNotify)mh_export_request_free);
  for (guint i = 0; i < json_array_get_length(array); i++)
    if (!read_request(mh_json_get_object(json_array_get_element(array, i)), project_directory,
                      *requests, error)) {
      g_prefix_error(error, _("export %u: "), i + 1);
      return false;
    }
  return true;
}

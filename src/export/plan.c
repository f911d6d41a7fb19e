#include "export/plan.h"

#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "export/stale-files.h"
#include "project/input-files.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

void
mh_export_plan_free(MhExportPlan *plan) {
  g_ptr_array_unref(plan->output_paths);
  g_ptr_array_unref(plan->stale_paths);
  g_ptr_array_unref(plan->kept_paths);
  g_ptr_array_unref(plan->replaced_paths);
  g_ptr_array_unref(plan->conflict_paths);
  mh_export_manifest_free(plan->manifest);
  g_free(plan);
}

/* Any project counts, not only the exported one: island.json may have made island.molehill. */
static bool
is_project_file(const char *resolved_path) {
  if (!mh_path_is_project(resolved_path) || !g_file_test(resolved_path, G_FILE_TEST_IS_REGULAR))
    return false;
  g_autoptr(JsonObject) object = mh_export_load_json(resolved_path);
  if (object)
    return !json_object_has_member(object, "min") && !json_object_has_member(object, "bpp");
  /* Invalid JSON counts as a damaged sidecar only if it has a sidecar's name. */
  g_autofree char *heightmap_path = mh_path_replace_extension(resolved_path, "");
  return !mh_export_find_format_for_path(heightmap_path);
}

/* Whether the content shows that no release of Molehill wrote the file. False if undecidable. */
static bool
has_foreign_content(const char *path) {
  bool is_png = mh_path_has_extension(path, ".png");
  g_autoptr(GBytes) contents =
      is_png || mh_path_has_extension(path, ".mtl") ? mh_file_read(path, nullptr) : nullptr;
  if (!contents)
    return false;
  gsize size = 0;
  const char *data = g_bytes_get_data(contents, &size);
  /* In a clone, an output may be a Git LFS pointer. */
  if (g_strstr_len(data, (gssize)size, "version https://git-lfs"))
    return false;
  if (!is_png)
    return !g_strstr_len(data, (gssize)size, "newmtl Land");
  /* Molehill writes no ancillary chunk. A PNG optimiser may have added a palette. */
  constexpr size_t SECOND_CHUNK_TYPE_OFFSET = 37;
  const char *chunk_type = g_bytes_get_region(contents, 4, SECOND_CHUNK_TYPE_OFFSET, 1);
  return !chunk_type || (memcmp(chunk_type, "IDAT", 4) != 0 && memcmp(chunk_type, "PLTE", 4) != 0);
}

/* `path` is an output path whose file exists, and is not a recorded, unmodified output. */
static void
add_replaced_file(MhExportPlan *plan, const MhInputFiles *inputs, char *path, bool is_secondary) {
  if (is_secondary)
    g_ptr_array_add(plan->replaced_paths, path);
  MhExportConflict conflict;
  if (mh_input_files_match_any_record(inputs, path))
    conflict = MH_EXPORT_CONFLICT_RECORDED_INPUT;
  else if (mh_input_files_match_name(inputs, path))
    conflict = MH_EXPORT_CONFLICT_SOURCE_NAME;
  else if (is_secondary && !mh_export_manifest_has_file(plan->manifest, path) &&
           has_foreign_content(path))
    conflict = MH_EXPORT_CONFLICT_FOREIGN_FILE;
  else
    return;
  if (plan->conflict_paths->len == 0)
    plan->first_conflict = conflict;
  g_ptr_array_add(plan->conflict_paths, path);
}

[[nodiscard]] static bool
check_output_paths(MhExportPlan *plan, const char *export_path, const MhInputFiles *inputs,
                   GError **error) {
  g_autoptr(GHashTable) resolved_paths =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  for (guint i = 0; i < plan->output_paths->len; i++) {
    char *path = plan->output_paths->pdata[i];
    g_autofree char *resolved_path = mh_path_dup_resolved(path);
    bool is_own_output = mh_export_manifest_matches_file(plan->manifest, path);
    const char *conflict = mh_input_files_identify_file(inputs, path, is_own_output);
    if (!conflict && is_project_file(resolved_path))
      conflict = _("a project or another JSON document");
    if (!conflict && !g_hash_table_add(resolved_paths, g_steal_pointer(&resolved_path)))
      conflict = _("a link to another file of the same export");
    if (conflict) {
      mh_set_failure(error, _("the export would replace %s; give the export another name"),
                     conflict);
      mh_error_prefix_path(error, path);
      return false;
    }
    if (!is_own_output && g_file_test(path, G_FILE_TEST_EXISTS))
      add_replaced_file(plan, inputs, path, !g_str_equal(path, export_path));
  }
  return true;
}

/* GDAL would apply these overviews, masks and metadata to the next raster at `raster_path`. */
static void
add_derived_files(MhExportPlan *plan, const MhInputFiles *inputs, const char *raster_path) {
  static const char *const SUFFIXES[] = {".aux.xml", ".ovr", ".ovr.aux.xml", ".msk", ".msk.ovr"};
  for (size_t i = 0; i < G_N_ELEMENTS(SUFFIXES); i++) {
    g_autofree char *path = g_strconcat(raster_path, SUFFIXES[i], nullptr);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
      continue;
    bool is_input = mh_input_files_identify_file(inputs, path, true) ||
                    mh_input_files_match_any_record(inputs, path);
    g_ptr_array_add(is_input ? plan->kept_paths : plan->stale_paths, g_steal_pointer(&path));
  }
}

static void
find_derived_files(MhExportPlan *plan, const MhInputFiles *inputs) {
  guint stale_count = plan->stale_paths->len;
  for (guint i = 0; i < stale_count; i++)
    add_derived_files(plan, inputs, plan->stale_paths->pdata[i]);
  for (guint i = 0; i < plan->output_paths->len; i++) {
    const char *path = plan->output_paths->pdata[i];
    add_derived_files(plan, inputs, path);
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
      g_autofree char *target_path = mh_path_dup_resolved(path);
      add_derived_files(plan, inputs, target_path);
    }
  }
}

static void
find_stale_files(MhExportPlan *plan, const MhProject *project, const MhExportRequest *request,
                 const MhInputFiles *inputs) {
  g_autoptr(GHashTable) output_paths = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < plan->output_paths->len; i++)
    g_hash_table_add(output_paths, plan->output_paths->pdata[i]);
  /* An untiled print and its tiles are each complete, and users keep both. */
  if (plan->format->category == MH_EXPORT_CATEGORY_PRINT)
    g_hash_table_add(output_paths, request->path);
  mh_stale_files_find(request->path, output_paths, plan->manifest, plan->stale_paths,
                      plan->kept_paths);
  for (guint i = 0; i < plan->stale_paths->len;) {
    const char *path = plan->stale_paths->pdata[i];
    const MhExportRequest *other = mh_export_requests_find(project->export_requests, path);
    if (mh_input_files_identify_file(inputs, path, true) ||
        mh_input_files_match_any_record(inputs, path) || mh_input_files_match_name(inputs, path) ||
        (other && other != mh_export_requests_find(project->export_requests, request->path)))
      g_ptr_array_add(plan->kept_paths, g_ptr_array_steal_index(plan->stale_paths, i));
    else
      i++;
  }
}

MhExportPlan *
mh_export_plan_new(const MhProject *project, const MhExportRequest *request, GError **error) {
  const MhExportFormat *format = mh_export_request_validate(request, error);
  if (!format)
    return nullptr;
  g_autoptr(MhExportPlan) plan = g_new(MhExportPlan, 1);
  *plan = (MhExportPlan){
      .format = format,
      .output_paths = g_ptr_array_new_with_free_func(g_free),
      .stale_paths = g_ptr_array_new_with_free_func(g_free),
      .kept_paths = g_ptr_array_new_with_free_func(g_free),
      .replaced_paths = g_ptr_array_new(),
      .conflict_paths = g_ptr_array_new(),
      .manifest = mh_export_manifest_load(request->path),
  };
  MhExportOptions options = mh_export_resolve_options(project, format, request);
  MhExportJob job = {.project = project,
                     .path = request->path,
                     .extension = format->extension,
                     .options = &options};
  if (!format->exporter->plan(&job, plan->output_paths, error)) {
    mh_error_prefix_path(error, request->path);
    return nullptr;
  }
  g_autoptr(MhInputFiles) inputs = mh_input_files_new(project);
  if (!check_output_paths(plan, request->path, inputs, error))
    return nullptr;
  find_stale_files(plan, project, request, inputs);
  find_derived_files(plan, inputs);
  return g_steal_pointer(&plan);
}

bool
mh_export_plan_finish(MhExportPlan *plan, const MhProject *project, const MhExportRequest *request,
                      GError **error) {
  for (guint i = 0; i < plan->stale_paths->len; i++)
    if (g_unlink(plan->stale_paths->pdata[i]) != 0 && errno != ENOENT) {
      mh_set_failure(error, _("this file of an earlier export could not be removed: %s"),
                     g_strerror(errno));
      mh_error_prefix_path(error, plan->stale_paths->pdata[i]);
      return false;
    }
  /* Kept files keep their entries, or the next export would judge them by their sidecars. */
  for (guint i = 0; i < plan->stale_paths->len; i++) {
    g_autofree char *name = g_path_get_basename(plan->stale_paths->pdata[i]);
    g_hash_table_remove(plan->manifest->entries, name);
  }
  for (guint i = 0; i < plan->output_paths->len; i++)
    mh_export_manifest_add_file(plan->manifest, plan->output_paths->pdata[i]);
  if (mh_export_requests_find(project->export_requests, request->path))
    mh_export_manifest_set_owner(plan->manifest, project->path);
  mh_export_manifest_save(plan->manifest);
  return true;
}

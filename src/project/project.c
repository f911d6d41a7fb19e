#include "project/project.h"

#include "base/atomic-writer.h"
#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "formats/container/json.h"
#include "formats/container/zip.h"
#include "project/edit-state-io.h"
#include "project/export-json.h"
#include "project/export-manifest.h"
#include "project/raster-io.h"
#include "project/spec-json.h"
#include "terrain/generate/generator.h"
#include "terrain/sculpt/layer-resample.h"

static const char SPEC_MEMBER[] = "project.json";
constexpr size_t MAX_UNPACKED_BYTES = (size_t)3 << 30;

MhProject *
mh_project_new(const MhTerrainSpec *spec, const MhTerrain *terrain) {
  MhProject *project = g_new(MhProject, 1);
  *project = (MhProject){
      .spec = mh_terrain_spec_ref(spec),
      .terrain = terrain ? mh_terrain_ref(terrain) : nullptr,
      .viewpoint = mh_viewpoint_get_default(),
      .edit_state.appearance = mh_appearance_get_default(),
  };
  mh_settings_reset(mh_atari_settings, &project->edit_state.atari);
  return project;
}

MhProject *
mh_project_copy(const MhProject *project) {
  MhProject *copy = mh_project_new(project->spec, project->terrain);
  copy->viewpoint = project->viewpoint;
  copy->edit_state = mh_edit_state_copy_refs(&project->edit_state);
  copy->export_requests =
      project->export_requests ? g_ptr_array_ref(project->export_requests) : nullptr;
  copy->stamp = project->stamp;
  copy->path = g_strdup(project->path);
  return copy;
}

void
mh_project_free(MhProject *project) {
  mh_terrain_spec_unref(project->spec);
  g_clear_pointer(&project->terrain, mh_terrain_unref);
  mh_edit_state_clear(&project->edit_state);
  g_clear_pointer(&project->export_requests, g_ptr_array_unref);
  g_free(project->path);
  g_free(project);
}

void
mh_project_set_path(MhProject *project, const char *path) {
  g_autofree char *old_path = project->path;
  project->path = path ? g_canonicalize_filename(path, nullptr) : nullptr;
}

void
mh_project_set_spec(MhProject *project, const MhTerrainSpec *spec) {
  if (mh_terrain_spec_equal(spec, project->spec))
    return;
  g_clear_pointer(&project->terrain, mh_terrain_unref);
  mh_terrain_spec_unref(project->spec);
  project->spec = mh_terrain_spec_ref(spec);
}

void
mh_project_set_transformed_spec(MhProject *project, const MhTerrainSpec *spec,
                                MhMapTransform transform) {
  const MhTerrainSpec *old_spec = project->spec;
  /* The sculpt layer covers the map, so a pure stretch needs no resampling. */
  if (transform.offset_x != 0 || transform.offset_y != 0 ||
      fabs(old_spec->extent_x * transform.scale_x / spec->extent_x - 1) > 1e-9 ||
      fabs(old_spec->extent_y * transform.scale_y / spec->extent_y - 1) > 1e-9) {
    g_autoptr(MhSculptLayer) old_layer = project->edit_state.sculpt_layer;
    project->edit_state.sculpt_layer =
        mh_sculpt_layer_transform(old_layer, old_spec, transform, spec);
  }
  mh_project_set_spec(project, spec);
}

bool
mh_path_is_project(const char *path) {
  return mh_path_has_extension(path, MH_PROJECT_EXTENSION) || mh_path_has_extension(path, ".json");
}

bool
mh_project_ensure_terrain(MhProject *project, MhProgress *progress, GError **error) {
  GCancellable *cancellable = mh_progress_get_cancellable(progress);
  if (!project->terrain &&
      !mh_terrain_check_memory(project->spec, project->spec->resolution, 0, error))
    return false;
  if (!project->terrain)
    project->terrain = mh_terrain_generate(
        project->spec, &(MhGenerateOptions){.cancellable = cancellable, .progress = progress});
  return project->terrain || !g_cancellable_set_error_if_cancelled(cancellable, error);
}

static MhProject *
read_project(GBytes *json, GHashTable *members, const char *directory, GError **error) {
  g_autoptr(JsonObject) root = mh_json_parse(json, error);
  g_autoptr(MhTerrainSpec) spec =
      root ? mh_terrain_spec_from_json(
                 root, (MhProjectFiles){members, g_hash_table_size(members) ? nullptr : directory},
                 error)
           : nullptr;
  if (!spec)
    return nullptr;
  g_autoptr(MhProject) project = mh_project_new(spec, nullptr);
  if (!mh_json_read_section(root, "view", mh_viewpoint_settings, &project->viewpoint, error) ||
      !mh_edit_state_read(root, members, &project->edit_state, error) ||
      !mh_export_requests_read_json(root, directory, &project->export_requests, error) ||
      !mh_base_dem_read_members(root, members, spec, error) ||
      !mh_terrain_read_members(members, json, spec, &project->terrain, error))
    return nullptr;
  return g_steal_pointer(&project);
}

MhProject *
mh_project_parse(GBytes *json, const char *directory, GError **error) {
  g_autoptr(GHashTable) no_members = mh_zip_members_new();
  return read_project(json, no_members, directory, error);
}

MhProject *
mh_project_decode(GBytes *zip, const char *directory, GError **error) {
  g_autoptr(GHashTable) members = mh_decode_zip(zip, MAX_UNPACKED_BYTES, error);
  if (!members)
    return nullptr;
  GBytes *json = g_hash_table_lookup(members, SPEC_MEMBER);
  if (json)
    return read_project(json, members, directory, error);
  mh_set_failure(error, _("%s is missing from the project"), SPEC_MEMBER);
  return nullptr;
}

MhProject *
mh_project_load(const char *path, GError **error) {
  g_autoptr(GBytes) contents = mh_file_read(path, error);
  g_autofree char *directory = mh_path_dup_directory(path);
  MhProject *project = nullptr;
  if (contents)
    project = mh_path_has_extension(path, ".json") ? mh_project_parse(contents, directory, error)
                                                   : mh_project_decode(contents, directory, error);
  if (!project) {
    mh_error_prefix_path(error, path);
    return nullptr;
  }
  project->stamp = mh_file_stamp_compute(contents);
  mh_project_set_path(project, path);
  for (guint i = 0; project->export_requests && i < project->export_requests->len; i++)
    ((MhExportRequest *)project->export_requests->pdata[i])->source_project_path =
        g_strdup(project->path);
  return project;
}

GPtrArray *
mh_project_load_export_requests(const char *path) {
  g_autoptr(GBytes) contents = mh_file_read(path, nullptr);
  g_autoptr(GHashTable) members = contents && !mh_path_has_extension(path, ".json")
                                      ? mh_decode_zip(contents, MAX_UNPACKED_BYTES, nullptr)
                                      : nullptr;
  GBytes *json = members ? g_hash_table_lookup(members, SPEC_MEMBER) : contents;
  g_autoptr(JsonObject) root = json ? mh_json_parse(json, nullptr) : nullptr;
  g_autofree char *directory = mh_path_dup_directory(path);
  g_autoptr(GPtrArray) requests = nullptr;
  return root && mh_export_requests_read_json(root, directory, &requests, nullptr)
             ? g_steal_pointer(&requests)
             : nullptr;
}

static GBytes *
encode_project(const MhProject *project, const char *directory, bool is_shared, GError **error) {
  g_autoptr(GHashTable) members = mh_zip_members_new();
  g_autoptr(JsonObject) root = mh_terrain_spec_to_json(project->spec, members);
  mh_json_write_settings(mh_json_add_object(root, "view"), mh_viewpoint_settings,
                         &project->viewpoint);
  mh_export_requests_write_json(root, project->export_requests, directory, is_shared);
  mh_edit_state_write(root, members, &project->edit_state);
  mh_base_dem_write_members(root, members, project->spec->base_dem);

  GBytes *json = mh_json_serialise(root);
  g_hash_table_insert(members, g_strdup(SPEC_MEMBER), json);
  /* mh_json_parse() would reject it, so the project could not be reopened. */
  if (g_bytes_get_size(json) > (size_t)MH_MAX_JSON_MEBIBYTES << 20) {
    mh_set_failure(error, _("the JSON is larger than %d MiB"), MH_MAX_JSON_MEBIBYTES);
    return nullptr;
  }
  if (project->terrain)
    mh_terrain_write_members(members, json, project->terrain);
  return mh_encode_zip(members, error);
}

GBytes *
mh_project_encode(const MhProject *project, const char *directory, GError **error) {
  return encode_project(project, directory, false, error);
}

/* When a project is saved as a copy, the original keeps the exports that have no recorded owner. */
static void
record_original_owners(const MhProject *copy) {
  for (guint i = 0; copy->export_requests && i < copy->export_requests->len; i++) {
    const MhExportRequest *request = copy->export_requests->pdata[i];
    if (!request->source_project_path ||
        !mh_path_has_extension(request->source_project_path, MH_PROJECT_EXTENSION) ||
        !mh_export_request_is_resolved(request) ||
        mh_path_is_same_file(request->source_project_path, copy->path))
      continue;
    g_autoptr(MhExportManifest) manifest = mh_export_manifest_load(request->path);
    if (!manifest->owner || !g_file_test(manifest->owner, G_FILE_TEST_EXISTS)) {
      mh_export_manifest_set_owner(manifest, request->source_project_path);
      mh_export_manifest_save(manifest);
    }
  }
}

/* The caller holds the lock. */
[[nodiscard]] static bool
write_project(MhProject *project, const char *path, const MhFileStamp *expected, GError **error) {
  if (expected && mh_file_has_changed(path, expected)) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                        _("the file has changed on disk since it was read"));
    return false;
  }
  g_autofree char *directory = mh_path_dup_directory(path);
  g_autoptr(GBytes) zip = encode_project(project, directory, true, error);
  if (!zip || !mh_file_write(path, zip, error))
    return false;
  project->stamp = mh_file_stamp_compute(zip);
  mh_project_set_path(project, path);
  record_original_owners(project);
  return true;
}

bool
mh_project_save_if_unchanged(MhProject *project, const char *path, const MhFileStamp *expected,
                             GError **error) {
  /* If memory is insufficient for the terrain, the project is saved without it. */
  (void)mh_project_ensure_terrain(project, nullptr, nullptr);
  g_autoptr(MhFileLock) lock = mh_file_lock_acquire(path, error);
  if (lock && write_project(project, path, expected, error))
    return true;
  mh_error_prefix_path(error, path);
  return false;
}

bool
mh_project_save(MhProject *project, const char *path, GError **error) {
  return mh_project_save_if_unchanged(project, path, nullptr, error);
}

bool
mh_project_update_export_request(const char *path, const char *export_path,
                                 const MhExportRequest *request, GError **error) {
  g_autoptr(MhFileLock) lock = mh_file_lock_acquire(path, error);
  if (lock) {
    g_autoptr(MhProject) project = mh_project_load(path, error);
    if (!project)
      return false;
    g_autoptr(GPtrArray) old_requests = project->export_requests;
    project->export_requests = mh_export_requests_replace(old_requests, export_path, request);
    if (write_project(project, path, nullptr, error))
      return true;
  }
  mh_error_prefix_path(error, path);
  return false;
}

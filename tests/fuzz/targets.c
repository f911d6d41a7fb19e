#include "fuzz/targets.h"

#include "export/runner.h"
#include "formats/container/zip.h"
#include "formats/heightmap/exr-reader.h"
#include "formats/heightmap/peerless.h"
#include "formats/heightmap/png-reader.h"
#include "formats/heightmap/radiance.h"
#include "formats/heightmap/raw-reader.h"
#include "formats/heightmap/sidecar.h"
#include "formats/text/ascii-grid.h"
#include "formats/text/xyz.h"
#include "terrain/marks/conflict.h"

#include <string.h>

/* Asserts that the parser returned either a raster or an error, and reads two corners of it. */
static void
read_corners(MhRasterSource *owned_raster, GError *owned_error) {
  g_autoptr(MhRasterSource) raster = owned_raster;
  g_autoptr(GError) error = owned_error;
  g_assert_true((raster == nullptr) != (error == nullptr));
  float values[4];
  for (int corner = 0; raster && corner < 2; corner++) {
    MhGridWindow window = {corner * (raster->column_count - 2), corner * (raster->row_count - 2)};
    raster->read(raster,
                 (MhGridWindow){window.column, window.row, window.column + 2, window.row + 2}, 1,
                 values, nullptr);
  }
}

#define DECODE_AND_READ(call)                                                                      \
  G_STMT_START {                                                                                   \
    GError *error = nullptr;                                                                       \
    MhRasterSource *raster = call;                                                                 \
    read_corners(raster, error);                                                                   \
  }                                                                                                \
  G_STMT_END

static void
fuzz_peerless(GBytes *input) {
  DECODE_AND_READ(mh_decode_peerless(input, &error));
}

static void
fuzz_raw(GBytes *input) {
  size_t size = g_bytes_get_size(input);
  int first_byte = size > 0 ? *(const guint8 *)g_bytes_get_data(input, nullptr) : 0;
  g_autofree char *name = g_strndup(g_bytes_get_data(input, nullptr), MIN(size, 12));
  DECODE_AND_READ(mh_decode_raw(
      input, (int[]){0, 1, 2, 4}[first_byte % 4],
      &(MhReadOptions){.column_count = first_byte / 4 > 1 ? first_byte / 4 : 0}, &error));
  DECODE_AND_READ(mh_decode_hgt(input, name ? name : "", &error));
  DECODE_AND_READ(mh_decode_exr(input, &error));
  DECODE_AND_READ(mh_decode_png(input, &(MhReadOptions){}, &error));
  if (mh_is_radiance(input))
    DECODE_AND_READ(mh_decode_radiance(input, &error));
}

static void
fuzz_text(GBytes *input) {
  DECODE_AND_READ(mh_is_ascii_grid(input)
                      ? mh_decode_ascii_grid(input, &(MhReadOptions){}, nullptr, &error)
                      : mh_decode_xyz(input, &(MhReadOptions){}, nullptr, &error));
}

static void
fuzz_sidecar(GBytes *input) {
  MhSidecar sidecar;
  g_autoptr(GError) error = nullptr;
  if (mh_decode_sidecar(input, &sidecar, &error))
    g_assert_true(sidecar.extent_x > 0 && sidecar.extent_y > 0 &&
                  sidecar.max_height >= sidecar.min_height);
  else
    g_assert_nonnull(error);
}

/* A zip's checksums would reject every mutation, so the input is its members: project.json, then
 * for each other member a form feed, its name, a newline and its contents. */
static MhProject *
decode_project_members(GBytes *input) {
  g_autoptr(GHashTable) members = mh_zip_members_new();
  size_t size = 0;
  const char *data = g_bytes_get_data(input, &size);
  for (size_t member_start = 0, end = 0; member_start < size; member_start = end + 1) {
    const char *separator = memchr(data + member_start, '\f', size - member_start);
    end = separator ? (size_t)(separator - data) : size;
    const char *line_end =
        member_start ? memchr(data + member_start, '\n', end - member_start) : nullptr;
    size_t start = line_end ? (size_t)(line_end - data) + 1 : member_start;
    g_autofree char *name = line_end ? g_strndup(data + member_start, start - 1 - member_start)
                                     : g_strdup("project.json");
    g_hash_table_insert(
        members, g_str_to_ascii(g_utf8_validate(name, -1, nullptr) && *name ? name : "other", "C"),
        g_bytes_new_from_bytes(input, start, end - start));
  }
  g_autoptr(GBytes) zip = mh_encode_zip(members, nullptr);
  g_autoptr(GError) error = nullptr;
  MhProject *project = mh_project_decode(zip ? zip : input, "/nonexistent", &error);
  g_assert_true((project == nullptr) != (error == nullptr));
  return project;
}

/* A project that loads must load again after it is saved. */
static void
fuzz_project(GBytes *input) {
  g_autoptr(MhProject) project = decode_project_members(input);
  if (!project)
    return;
  g_array_unref(mh_terrain_spec_find_conflicts(project->spec));
  g_autoptr(GError) error = nullptr;
  g_autoptr(GBytes) saved = mh_project_encode(project, "/nonexistent", &error);
  g_autoptr(MhProject) reloaded =
      saved ? mh_project_decode(saved, "/nonexistent", &error) : nullptr;
  g_assert_no_error(error);
  g_assert_nonnull(reloaded);
}

/* A project that loads must generate and export, here at a low resolution. */
static void
fuzz_terrain(GBytes *input) {
  g_autoptr(MhProject) project = decode_project_members(input);
  if (!project)
    return;
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_copy(project->spec);
  spec->resolution = MIN(spec->resolution, 65);
  mh_project_set_spec(project, spec);
  project->edit_state.appearance.tree_height = NAN;
  static const char *const PATHS[] = {"a.pi1", "a.stl", "a.3d2", "a.raw"};
  size_t size = g_bytes_get_size(input);
  g_autoptr(MhExportRequest) request = mh_export_request_new(PATHS[size % G_N_ELEMENTS(PATHS)]);
  if (size % G_N_ELEMENTS(PATHS) == 0)
    mh_export_request_set_option(request, "view", (double)(size % 3));
  g_auto(MhExportReport) report = {};
  g_autoptr(GError) error = nullptr;
  if (!mh_export_run_preview(project, request, &report, nullptr, &error))
    g_assert_nonnull(error);
}

const FuzzTarget fuzz_targets[] = {{"project", fuzz_project},
                                   {"terrain", fuzz_terrain},
                                   {"peerless", fuzz_peerless},
                                   {"raw", fuzz_raw},
                                   {"sidecar", fuzz_sidecar},
                                   {"text", fuzz_text},
                                   {}};

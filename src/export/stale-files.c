/* The manifest records the earlier outputs. Where it has no entry, as in a cloned directory, a
 * heightmap's sidecar identifies them. A file name alone is never sufficient. */
#include "export/stale-files.h"

#include "base/file.h"
#include "export/common/paths.h"
#include "formats/heightmap/sidecar.h"
#include "settings/export-layers.h"

#include <string.h>

typedef struct {
  const char *export_path;
  GHashTable *output_paths;
  const MhExportManifest *manifest;
  GHashTable *stale_set, *uncertain_set; /* sets of paths */
} StaleFileSearch;

JsonObject *
mh_export_load_json(const char *path) {
  g_autoptr(GBytes) text = mh_file_read(path, nullptr);
  return text ? mh_json_parse(text, nullptr) : nullptr;
}

static void
add_if_obsolete(const StaleFileSearch *search, GHashTable *set, const char *path) {
  if (!g_hash_table_contains(search->output_paths, path) &&
      g_file_test(path, G_FILE_TEST_IS_REGULAR))
    g_hash_table_add(set, g_strdup(path));
}

/* Returns the sidecar of `path` if an export wrote it. A user's sidecar has no map_extent. */
static JsonObject *
load_exported_sidecar(const char *path) {
  g_autofree char *sidecar_path = mh_sidecar_dup_path(path);
  g_autoptr(JsonObject) sidecar = mh_export_load_json(sidecar_path);
  return sidecar && json_object_has_member(sidecar, "map_extent") ? g_steal_pointer(&sidecar)
                                                                  : nullptr;
}

/* Whether the sidecar is that of a whole map, for a `tile_x` of -1, or else of a tile in that
 * column. A copy of another tile, or a whole map under a tile's name, is neither. */
static bool
describes_tile(JsonObject *sidecar, int tile_x) {
  double origin[2];
  double extent[2];
  double map_extent[2];
  if (!mh_json_get_numbers(json_object_get_member(sidecar, "origin"), 2, origin) ||
      !mh_json_get_numbers(json_object_get_member(sidecar, "extent"), 2, extent) ||
      !mh_json_get_numbers(json_object_get_member(sidecar, "map_extent"), 2, map_extent))
    return false;
  constexpr double TOLERANCE = 0.999;
  if (fmax(extent[0], extent[1]) >= TOLERANCE * fmax(map_extent[0], map_extent[1]))
    return tile_x < 0;
  return tile_x == 0 ? origin[0] == 0 : tile_x > 0 && origin[0] >= TOLERANCE * tile_x * extent[0];
}

/* `tile_suffix` is such as "_x1_y0", or empty for the whole map. */
static void
examine_heightmap(const StaleFileSearch *search, const char *path, const char *tile_suffix,
                  int tile_x) {
  g_autofree char *sidecar_path = mh_sidecar_dup_path(path);
  g_autoptr(JsonObject) sidecar = load_exported_sidecar(path);
  bool is_exported = sidecar && describes_tile(sidecar, tile_x);
  if (g_hash_table_contains(search->output_paths, path)) {
    add_if_obsolete(search, sidecar ? search->stale_set : search->uncertain_set, sidecar_path);
  } else if (is_exported && !mh_export_manifest_matches_file(search->manifest, sidecar_path)) {
    add_if_obsolete(search, search->stale_set, path);
    add_if_obsolete(search, search->stale_set, sidecar_path);
    for (const MhExportLayer *layer = mh_export_get_layers(); tile_x >= 0 && layer->name; layer++) {
      g_autofree char *layer_path = mh_export_build_layer_path(search->export_path, layer->name);
      g_autofree char *suffix = g_strconcat(tile_suffix, ".png", nullptr);
      g_autofree char *tile_path = mh_path_replace_extension(layer_path, suffix);
      add_if_obsolete(search, search->stale_set, tile_path);
    }
  } else if (g_file_test(path, G_FILE_TEST_EXISTS) &&
             !g_hash_table_contains(search->stale_set, path)) {
    /* A heightmap that the user has modified is kept, and needs its sidecar. */
    g_hash_table_remove(search->stale_set, sidecar_path);
    if (tile_x >= 0)
      add_if_obsolete(search, search->uncertain_set, path);
  }
}

static void
examine_tiles(const StaleFileSearch *search) {
  const char *extension = strrchr(search->export_path, '.');
  g_autofree char *directory = g_path_get_dirname(search->export_path);
  g_autofree char *name = g_path_get_basename(search->export_path);
  g_autofree char *stem = mh_path_replace_extension(name, "");
  g_autoptr(GRegex) pattern =
      g_regex_new("^(_x(\\d{1,2})_y\\d{1,2})\\.\\w+$", G_REGEX_RAW, 0, nullptr);
  g_autoptr(GDir) listing = g_dir_open(directory, 0, nullptr);
  for (const char *entry; listing && (entry = g_dir_read_name(listing));) {
    g_autoptr(GMatchInfo) match = nullptr;
    if (!g_str_has_prefix(entry, stem) || !g_str_has_suffix(entry, extension) ||
        !g_regex_match(pattern, entry + strlen(stem), 0, &match))
      continue;
    g_autofree char *tile_suffix = g_match_info_fetch(match, 1);
    g_autofree char *tile_x = g_match_info_fetch(match, 2);
    g_autofree char *path = mh_path_replace_extension(search->export_path, entry + strlen(stem));
    examine_heightmap(search, path, tile_suffix, (int)g_ascii_strtoll(tile_x, nullptr, 10));
  }
}

static void
append_sorted(GPtrArray *paths, GHashTable *set, GHashTable *excluded) {
  g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(set), (GCompareFunc)strcmp);
  for (const GList *link = sorted; link; link = link->next)
    if (!g_hash_table_contains(excluded, link->data))
      g_ptr_array_add(paths, g_strdup(link->data));
}

void
mh_stale_files_find(const char *export_path, GHashTable *output_paths,
                    const MhExportManifest *manifest, GPtrArray *stale_paths,
                    GPtrArray *kept_paths) {
  g_autoptr(GHashTable) stale_set = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  g_autoptr(GHashTable) uncertain_set =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  StaleFileSearch search = {.export_path = export_path,
                            .output_paths = output_paths,
                            .manifest = manifest,
                            .stale_set = stale_set,
                            .uncertain_set = uncertain_set};
  const char *slash = strrchr(export_path, '/');
  g_autofree char *prefix = g_strndup(export_path, slash ? (size_t)(slash + 1 - export_path) : 0);
  g_autoptr(GList) names = g_hash_table_get_keys(manifest->entries);
  for (const GList *name = names; name; name = name->next) {
    g_autofree char *path = g_strconcat(prefix, name->data, nullptr);
    add_if_obsolete(
        &search, mh_export_manifest_matches_file(manifest, path) ? stale_set : uncertain_set, path);
  }
  examine_heightmap(&search, export_path, "", -1);
  examine_tiles(&search);
  append_sorted(stale_paths, stale_set, output_paths);
  append_sorted(kept_paths, uncertain_set, stale_set);
}

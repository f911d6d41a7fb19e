#include "project/exemplar-io.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/container/json.h"
#include "project/exemplar-import.h"
#include "project/raster-io.h"
#include "terrain/model/limits.h"

struct MhExemplarReader {
  GHashTable *members;
  const char *directory;
  GHashTable *exemplars; /* By the name of the stored data, or else by the JSON text. */
};

MhExemplarReader *
mh_exemplar_reader_new(GHashTable *members, const char *directory) {
  MhExemplarReader *reader = g_new(MhExemplarReader, 1);
  *reader = (MhExemplarReader){
      members, directory,
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)mh_exemplar_unref)};
  return reader;
}

void
mh_exemplar_reader_free(MhExemplarReader *reader) {
  g_hash_table_unref(reader->exemplars);
  g_free(reader);
}

static char *
dup_voids_member_name(const char *data_name) {
  return g_strconcat("voids-", data_name, nullptr);
}

static MhExemplar *
read_stored_exemplar(GHashTable *members, JsonObject *object, const char *name,
                     const char *data_name, GError **error) {
  double samples[2];
  double cell_size = 0;
  double sea_level = MH_NO_SEA_LEVEL;
  if (!mh_json_get_numbers(json_object_get_member(object, "samples"), 2, samples) ||
      MIN(samples[0], samples[1]) < 2 || MAX(samples[0], samples[1]) > MH_MAX_EXEMPLAR_SIZE ||
      !mh_json_get_number(json_object_get_member(object, "cell_size"), &cell_size) ||
      cell_size < (double)MH_MIN_EXTENT / MH_MAX_RESOLUTION || cell_size > MH_MAX_EXTENT ||
      (mh_json_get_number(json_object_get_member(object, "sea_level"), &sea_level) &&
       fabs(sea_level) > MH_MAX_HEIGHT)) {
    mh_set_failure(error, _("%s in the project is damaged"), "exemplar");
    return nullptr;
  }
  MhGridGeometry geometry = {(int)samples[0], (int)samples[1], cell_size};
  g_autofree char *voids_name = dup_voids_member_name(data_name);
  g_autoptr(MhGrid) heights = mh_grid_read_member(members, data_name, geometry, error);
  g_autoptr(MhGrid) void_fractions = nullptr;
  if (!heights ||
      !mh_grid_read_optional_member(members, voids_name, geometry, &void_fractions, error))
    return nullptr;
  return mh_exemplar_new(heights, void_fractions, (float)sea_level, name, error);
}

static MhExemplar *
read_exemplar_file(const char *directory, JsonObject *object, const char *name, GError **error) {
  static const MhSetting NO_SETTINGS[] = {{}};
  MhDemScale scale = mh_dem_scale_get_default();
  if (!mh_json_read_settings(object, NO_SETTINGS, nullptr,
                             (const char *[]){"file", "region", "scale", nullptr}, error) ||
      !mh_json_read_section(object, "scale", mh_dem_scale_settings, &scale, error))
    return nullptr;
  JsonNode *region_node = json_object_get_member(object, "region");
  double region[4] = {};
  if (region_node &&
      (!mh_json_get_numbers(region_node, 4, region) || MIN(region[2], region[3]) <= 0)) {
    mh_set_failure(error, _("region must be [x, y, w, h] in metres, with w and h above 0"));
    return nullptr;
  }
  if (!directory) {
    mh_set_failure(error, _("the project does not hold this file"));
    g_prefix_error(error, "%.200s: ", name);
    return nullptr;
  }
  g_autofree char *path = g_canonicalize_filename(name, directory);
  return mh_exemplar_import_file(
      path, region_node ? &(MhDemRegion){region[0], region[1], region[2], region[3]} : nullptr,
      &scale, nullptr, error);
}

bool
mh_exemplar_reader_read(MhExemplarReader *reader, JsonNode *node, MhExemplar **exemplar,
                        GError **error) {
  if (!node || JSON_NODE_HOLDS_NULL(node))
    return true;
  JsonObject *object = mh_json_get_object(node);
  const char *name = object ? mh_json_get_string(json_object_get_member(object, "file")) : nullptr;
  if (!name || !*name) {
    mh_set_failure(error, _("exemplar must be an object with a file and an optional region"));
    return false;
  }
  const char *data_name = mh_json_get_string(json_object_get_member(object, "data"));
  g_autofree char *key = data_name ? g_strdup(data_name) : json_to_string(node, false);
  MhExemplar *shared = g_hash_table_lookup(reader->exemplars, key);
  if (!shared) {
    shared = data_name ? read_stored_exemplar(reader->members, object, name, data_name, error)
                       : read_exemplar_file(reader->directory, object, name, error);
    if (!shared) {
      g_prefix_error(error, "exemplar: ");
      return false;
    }
    g_hash_table_insert(reader->exemplars, g_steal_pointer(&key), shared);
  }
  *exemplar = mh_exemplar_ref(shared);
  return true;
}

void
mh_exemplar_write_members(JsonObject *object, GHashTable *members, const MhExemplar *exemplar) {
  if (!exemplar)
    return;
  const MhGridGeometry *geometry = &exemplar->heights->geometry;
  g_autofree char *data_name =
      g_strdup_printf("exemplar-%.16s.r32", mh_exemplar_get_checksum(exemplar));
  g_autofree char *voids_name = dup_voids_member_name(data_name);
  JsonObject *value = mh_json_add_object(object, "exemplar");
  json_object_set_string_member(value, "file", exemplar->source_name);
  json_object_set_string_member(value, "data", data_name);
  json_object_set_array_member(
      value, "samples",
      mh_json_new_numbers((double[]){geometry->column_count, geometry->row_count}, 2));
  json_object_set_double_member(value, "cell_size", geometry->cell_size);
  if (exemplar->sea_level > MH_NO_SEA_LEVEL)
    json_object_set_double_member(value, "sea_level", exemplar->sea_level);
  mh_grid_write_member(members, data_name, exemplar->heights);
  mh_grid_write_member(members, voids_name, exemplar->void_fractions);
}

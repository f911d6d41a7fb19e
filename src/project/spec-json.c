#include "project/spec-json.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/container/json.h"
#include "project/exemplar-io.h"
#include "terrain/model/limits.h"
#include "terrain/model/preset.h"

constexpr int FORMAT_VERSION = 2;

static bool
read_extent(JsonNode *node, MhTerrainSpec *spec, GError **error) {
  double extent[2];
  if (!mh_json_get_numbers(node, 2, extent) || MIN(extent[0], extent[1]) < MH_MIN_EXTENT ||
      MAX(extent[0], extent[1]) > MH_MAX_EXTENT) {
    mh_set_failure(error, _("extent must be [x, y], each from %d to %d metres"), MH_MIN_EXTENT,
                   MH_MAX_EXTENT);
    return false;
  }
  spec->extent_x = extent[0];
  spec->extent_y = extent[1];
  return true;
}

static bool
read_preset(JsonNode *node, MhTerrainSpec *spec, GError **error) {
  int preset = MH_PRESET_CUSTOM;
  bool is_valid = mh_json_read_setting(node, mh_preset_settings, &preset, error);
  mh_preset_apply(preset, spec);
  return is_valid;
}

static bool
check_version(JsonNode *node, GError **error) {
  double version = 0;
  if (!mh_json_get_number(node, &version) || version < 1 || version != floor(version))
    mh_set_failure(error, _("version must be a whole number from 1 on"));
  else if (version > FORMAT_VERSION)
    mh_set_failure(
        error,
        _("the project has format version %.0f and needs a newer Molehill; this one reads up to %d"),
        version, FORMAT_VERSION);
  else
    return true;
  return false;
}

MhTerrainSpec *
mh_terrain_spec_from_json(JsonObject *root, MhProjectFiles files, GError **error) {
  static const char *const other_keys[] = {
      "version", "extent",       "marks", "view",    "elevation", "preset", "appearance",
      "sculpt",  "sculpt_bases", "atari", "exports", "exemplar",  nullptr};
  JsonNode *version = json_object_get_member(root, "version");
  JsonNode *extent = json_object_get_member(root, "extent");
  JsonNode *preset = json_object_get_member(root, "preset");
  JsonNode *marks = json_object_get_member(root, "marks");
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_new();
  g_autoptr(MhExemplarReader) exemplar_reader =
      mh_exemplar_reader_new(files.members, files.directory);
  files.exemplar_reader = exemplar_reader;
  if ((version && !check_version(version, error)) ||
      (extent && !read_extent(extent, spec, error)) ||
      (preset && !read_preset(preset, spec, error)) ||
      !mh_json_read_settings(root, mh_terrain_spec_settings, spec, other_keys, error) ||
      !mh_exemplar_reader_read(exemplar_reader, json_object_get_member(root, "exemplar"),
                               &spec->exemplar, error) ||
      (marks && !mh_marks_from_json(marks, files, spec, error)))
    return nullptr;
  return g_steal_pointer(&spec);
}

JsonObject *
mh_terrain_spec_to_json(const MhTerrainSpec *spec, GHashTable *members) {
  JsonObject *root = json_object_new();
  json_object_set_int_member(root, "version", FORMAT_VERSION);
  json_object_set_array_member(root, "extent",
                               mh_json_new_numbers((double[]){spec->extent_x, spec->extent_y}, 2));
  mh_json_write_settings(root, mh_terrain_spec_settings, spec);
  mh_exemplar_write_members(root, members, spec->exemplar);
  json_object_set_array_member(root, "marks", mh_marks_to_json(spec, members));
  return root;
}

#include "formats/heightmap/sidecar.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/source/raster-source.h"

char *
mh_sidecar_dup_path(const char *heightmap_path) {
  return g_strconcat(heightmap_path, ".json", nullptr);
}

JsonObject *
mh_sidecar_to_json(const MhSidecar *sidecar) {
  JsonObject *object = json_object_new();
  json_object_set_double_member(object, "min", sidecar->min_height);
  json_object_set_double_member(object, "max", sidecar->max_height);
  json_object_set_array_member(
      object, "extent", mh_json_new_numbers((double[]){sidecar->extent_x, sidecar->extent_y}, 2));
  json_object_set_int_member(object, "columns", sidecar->column_count);
  json_object_set_int_member(object, "rows", sidecar->row_count);
  json_object_set_string_member(object, "first_row", sidecar->is_south_first ? "south" : "north");
  if (sidecar->sea_level > MH_NO_SEA_LEVEL)
    json_object_set_double_member(object, "sea_level", sidecar->sea_level);
  else
    json_object_set_null_member(object, "sea_level");
  return object;
}

static int
get_count(JsonObject *object, const char *name) {
  double count = 0;
  return mh_json_get_number(json_object_get_member(object, name), &count) && count >= 2 &&
                 count <= MH_MAX_RASTER_SIZE
             ? (int)count
             : 0;
}

bool
mh_decode_sidecar(GBytes *text, MhSidecar *sidecar, GError **error) {
  g_autoptr(JsonObject) object = mh_json_parse(text, error);
  if (!object)
    return false;
  *sidecar = (MhSidecar){.column_count = get_count(object, "columns"),
                         .row_count = get_count(object, "rows")};
  double extent[2];
  if (!mh_json_get_number(json_object_get_member(object, "min"), &sidecar->min_height) ||
      !mh_json_get_number(json_object_get_member(object, "max"), &sidecar->max_height) ||
      !mh_json_get_numbers(json_object_get_member(object, "extent"), 2, extent) ||
      sidecar->max_height < sidecar->min_height || MIN(extent[0], extent[1]) <= 0) {
    mh_set_failure(error, _("a sidecar needs min, max and extent, in metres"));
    return false;
  }
  sidecar->is_south_first =
      g_strcmp0(mh_json_get_string(json_object_get_member(object, "first_row")), "south") == 0;
  double origin[2] = {};
  sidecar->is_from_export =
      mh_json_get_numbers(json_object_get_member(object, "origin"), 2, origin);
  sidecar->origin_x = origin[0];
  sidecar->origin_y = origin[1];
  sidecar->extent_x = extent[0];
  sidecar->extent_y = extent[1];
  JsonNode *sea = json_object_get_member(object, "sea_level");
  if (!mh_json_get_number(sea, &sidecar->sea_level))
    sidecar->sea_level = sea ? MH_NO_SEA_LEVEL : NAN;
  return true;
}

#include "project/marks-json.h"

#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "formats/container/json.h"
#include "project/mask-import.h"
#include "project/region-json.h"
#include "terrain/edit/mark-erase.h"
#include "terrain/marks/registry.h"
#include "terrain/model/limits.h"

static const char MASK_MEMBER[] = "mask.png";

static const MhSetting mask_settings[] = {
    {.name = "invert", .type = MH_SETTING_BOOL, .offset = offsetof(MhWaterMask, is_inverted)},
    {},
};

static bool
read_point(JsonNode *node, MhMarkPoint *point) {
  double numbers[] = {0, 0, 1};
  if (!mh_json_get_numbers(node, 2, numbers) && !mh_json_get_numbers(node, 3, numbers))
    return false;
  *point = (MhMarkPoint){numbers[0], numbers[1], numbers[2]};
  return MAX(fabs(point->x), fabs(point->y)) <= MH_MAX_COORDINATE && point->pressure >= 0 &&
         point->pressure <= MH_MAX_PRESSURE;
}

/* Reads the shared settings, and those of the mark's own kind. */
[[nodiscard]] static bool
read_settings(JsonObject *object, MhMark *mark, GError **error) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add_many(builder, "kind", "points", "holes", nullptr);
  const MhSetting *setting = mark->parameters ? mark->mark_class->parameter_settings : nullptr;
  for (; setting && setting->name; setting++) {
    JsonNode *node = json_object_get_member(object, setting->name);
    if (node && !mh_json_read_setting(node, setting, mark->parameters, error))
      return false;
    g_strv_builder_add(builder, setting->name);
  }
  if (mark->mark_class && mark->mark_class->is_region) {
    g_strv_builder_add(builder, "exemplar");
    if (!mh_region_parameters_read_json(object, mark->parameters, builder, error))
      return false;
  }
  g_auto(GStrv) other_keys = g_strv_builder_end(builder);
  return mh_json_read_settings(object, mh_mark_settings, mark, (const char *const *)other_keys,
                               error);
}

/* Reads points and settings. `mark_class` is nullptr for a hole or an eraser stroke. */
[[nodiscard]] static MhMark *
read_stroke(JsonObject *object, const MhMarkClass *mark_class, GError **error) {
  if (!object || !json_object_has_member(object, "radius")) {
    mh_set_failure(error, _("a mark needs a kind, points and a radius"));
    return nullptr;
  }
  JsonArray *array = mh_json_get_array(json_object_get_member(object, "points"));
  guint count = array ? json_array_get_length(array) : 0;
  if (count < 1 || count > MH_MAX_POINT_COUNT) {
    mh_set_failure(error, _("points must be a list of 1 to %d points"), MH_MAX_POINT_COUNT);
    return nullptr;
  }
  g_autofree MhMarkPoint *points = g_new(MhMarkPoint, count);
  for (guint i = 0; i < count; i++)
    if (!read_point(json_array_get_element(array, i), &points[i])) {
      mh_set_failure(error,
                     _("point %u must be [x, y] in metres, with an optional pressure from 0 to %d"),
                     i + 1, MH_MAX_PRESSURE);
      return nullptr;
    }
  g_autoptr(MhMark) mark = mh_mark_new_for_class(mark_class, points, (int)count);
  return read_settings(object, mark, error) ? g_steal_pointer(&mark) : nullptr;
}

static bool
read_holes(JsonObject *object, GPtrArray *holes, GError **error) {
  JsonNode *node = json_object_get_member(object, "holes");
  JsonArray *array = mh_json_get_array(node);
  guint count = array ? json_array_get_length(array) : 0;
  if (count > MH_MAX_MARK_COUNT || (node && !array && !JSON_NODE_HOLDS_NULL(node))) {
    mh_set_failure(error, _("holes must be a list of at most %d strokes"), MH_MAX_MARK_COUNT);
    return false;
  }
  for (guint i = 0; i < count; i++) {
    MhMark *hole =
        read_stroke(mh_json_get_object(json_array_get_element(array, i)), nullptr, error);
    if (!hole)
      return false;
    g_ptr_array_add(holes, hole);
  }
  return true;
}

/* Returns the coordinates as doubles. `node` may be nullptr. */
[[nodiscard]] static GArray *
read_sea_points(JsonNode *node, GError **error) {
  g_autoptr(GArray) coordinates = g_array_new(false, false, sizeof(double));
  JsonArray *array = mh_json_get_array(node);
  bool is_valid = !node || array;
  for (guint i = 0; is_valid && array && i < json_array_get_length(array); i++) {
    double point[2] = {};
    is_valid = mh_json_get_numbers(json_array_get_element(array, i), 2, point);
    g_array_append_vals(coordinates, point, 2);
  }
  if (is_valid)
    return g_steal_pointer(&coordinates);
  mh_set_failure(error, _("sea_points must be a list of [x, y] in pixels"));
  return nullptr;
}

static MhWaterMask *
load_mask(const char *name, JsonNode *sea_points, MhProjectFiles files, GError **error) {
  GBytes *member = g_hash_table_lookup(files.members, name);
  if (member && !sea_points)
    return mh_water_mask_decode(member, error);
  if (!member && !files.directory) {
    mh_set_failure(error, _("the project does not hold this file"));
    return nullptr;
  }
  g_autofree char *path = member ? nullptr : g_canonicalize_filename(name, files.directory);
  g_autoptr(GBytes) contents = member ? g_bytes_ref(member) : mh_file_read(path, error);
  g_autoptr(GArray) coordinates = contents ? read_sea_points(sea_points, error) : nullptr;
  MhWaterMask *mask =
      coordinates ? mh_water_mask_import(contents, path, coordinates, error) : nullptr;
  mh_water_mask_error_add_hint(error, _("give a pixel of the sea with \"sea_points\": [[X, Y]]"));
  return mask;
}

static bool
read_mask(JsonObject *object, MhProjectFiles files, MhTerrainSpec *spec, GError **error) {
  const char *name = mh_json_get_string(json_object_get_member(object, "image"));
  if (!name || spec->mask) {
    mh_set_failure(error, _("a map may have one mask, which needs an image"));
    return false;
  }
  spec->mask = load_mask(name, json_object_get_member(object, "sea_points"), files, error);
  if (!spec->mask) {
    g_prefix_error(error, "%.200s: ", name);
    return false;
  }
  for (guint i = 0; i < spec->marks->len; i++)
    ((MhMark *)spec->marks->pdata[i])->is_under_mask = true;
  return mh_json_read_settings(object, mask_settings, spec->mask,
                               (const char *[]){"kind", "image", "sea_points", "holes", nullptr},
                               error) &&
         read_holes(object, spec->mask->holes, error);
}

/* The values of "kind" that follow those of MhMarkKind. */
enum { ENTRY_ERASE = MH_MARK_KIND_COUNT, ENTRY_MASK, ENTRY_COUNT };

static bool
read_kind(JsonObject *object, int *kind, GError **error) {
  MhEnumValue entry_kinds[ENTRY_COUNT + 1] = {[ENTRY_ERASE] = {"erase"}, [ENTRY_MASK] = {"mask"}};
  for (MhMarkKind i = 0; i < MH_MARK_KIND_COUNT; i++)
    entry_kinds[i].name = mh_get_mark_class(i)->name;
  JsonNode *node = object ? json_object_get_member(object, "kind") : nullptr;
  if (!node)
    mh_set_failure(error, _("a mark needs a kind, points and a radius"));
  return node &&
         mh_json_read_setting(
             node,
             &(MhSetting){.name = "kind", .type = MH_SETTING_ENUM, .enum_values = entry_kinds},
             kind, error);
}

static bool
read_entry(JsonObject *object, MhProjectFiles files, MhTerrainSpec *spec, GError **error) {
  int kind = 0;
  if (!read_kind(object, &kind, error))
    return false;
  if (kind == ENTRY_MASK)
    return read_mask(object, files, spec, error);
  const MhMarkClass *mark_class = kind == ENTRY_ERASE ? nullptr : mh_get_mark_class(kind);
  g_autoptr(MhMark) mark = read_stroke(object, mark_class, error);
  if (!mark || !read_holes(object, mark->holes, error))
    return false;
  if (!mark_class) {
    mh_terrain_spec_erase_marks(spec, mark);
    return true;
  }
  if (!mh_exemplar_reader_read(files.exemplar_reader, json_object_get_member(object, "exemplar"),
                               &mark->exemplar, error))
    return false;
  if (!mark_class->has_height) {
    mark->height = NAN;
  } else if (isnan(mark->height)) {
    mh_set_failure(error, _("a %s needs a height"), mark_class->name);
    return false;
  }
  g_ptr_array_add(spec->marks, g_steal_pointer(&mark));
  return true;
}

bool
mh_marks_from_json(JsonNode *node, MhProjectFiles files, MhTerrainSpec *spec, GError **error) {
  JsonArray *array = mh_json_get_array(node);
  guint count = array ? json_array_get_length(array) : 0;
  bool is_valid_length = array && count <= MH_MAX_MARK_COUNT + 1; /* Including the mask. */
  for (guint i = 0; is_valid_length && i < count; i++) {
    if (!read_entry(mh_json_get_object(json_array_get_element(array, i)), files, spec, error)) {
      g_prefix_error(error, _("mark %u: "), i + 1);
      return false;
    }
    is_valid_length = spec->marks->len <= MH_MAX_MARK_COUNT;
  }
  if (!is_valid_length)
    mh_set_failure(error, _("marks must be a list of at most %d marks"), MH_MAX_MARK_COUNT);
  return is_valid_length;
}

/* `mark_class` is nullptr for a hole. */
static JsonObject *
write_stroke(const MhMark *mark, const MhMarkClass *mark_class) {
  JsonObject *object = json_object_new();
  if (mark_class)
    json_object_set_string_member(object, "kind", mark_class->name);
  mh_json_write_settings(object, mh_mark_settings, mark);
  if (!mark_class || !mark_class->has_height)
    json_object_remove_member(object, "height");
  if (!mark_class || !mark_class->has_amount)
    json_object_remove_member(object, "amount");
  if (mark_class && mark_class->parameter_settings)
    mh_json_write_settings(object, mark_class->parameter_settings, mark->parameters);
  if (mark_class && mark_class->is_region)
    mh_region_parameters_write_json(object, mark->parameters);
  JsonArray *points = json_array_new();
  for (const MhMarkPoint *point = mark->points; point < mark->points + mark->point_count; point++)
    json_array_add_array_element(
        points, mh_json_new_numbers((double[]){point->x, point->y, point->pressure},
                                    point->pressure == 1 ? 2 : 3));
  json_object_set_array_member(object, "points", points);
  return object;
}

static JsonObject *
add_holes(JsonObject *object, const GPtrArray *holes) {
  JsonArray *array = holes->len > 0 ? json_array_new() : nullptr;
  for (guint i = 0; i < holes->len; i++)
    json_array_add_object_element(array, write_stroke(holes->pdata[i], nullptr));
  if (array)
    json_object_set_array_member(object, "holes", array);
  return object;
}

static JsonObject *
write_mask(const MhWaterMask *mask, GHashTable *members) {
  JsonObject *object = json_object_new();
  json_object_set_string_member(object, "kind", "mask");
  json_object_set_string_member(object, "image", MASK_MEMBER);
  mh_json_write_settings(object, mask_settings, mask);
  g_hash_table_insert(members, g_strdup(MASK_MEMBER), g_bytes_ref(mask->png));
  return add_holes(object, mask->holes);
}

JsonArray *
mh_marks_to_json(const MhTerrainSpec *spec, GHashTable *members) {
  JsonArray *array = json_array_new();
  const MhWaterMask *mask = spec->mask;
  for (guint i = 0; i <= spec->marks->len; i++) {
    const MhMark *mark = i < spec->marks->len ? spec->marks->pdata[i] : nullptr;
    if (mask && !(mark && mark->is_under_mask))
      json_array_add_object_element(array, write_mask(g_steal_pointer(&mask), members));
    if (!mark)
      break;
    JsonObject *object = add_holes(write_stroke(mark, mark->mark_class), mark->holes);
    mh_exemplar_write_members(object, members, mark->exemplar);
    json_array_add_object_element(array, object);
  }
  return array;
}

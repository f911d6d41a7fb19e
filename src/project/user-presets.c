#include "project/user-presets.h"

#include "base/atomic-writer.h"
#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "formats/container/json.h"
#include "project/region-json.h"
#include "terrain/model/preset.h"

#include <errno.h>
#include <glib/gstdio.h>

static const char EXTENSION[] = ".json";

/* The built-in preset whose values are the defaults of the settings. */
constexpr int DEFAULT_PRESET = MH_PRESET_CUSTOM + 1;

static char *
dup_directory(void) {
  return g_build_filename(g_get_user_config_dir(), "molehill", "presets", nullptr);
}

/* Escaping keeps any `name` inside the directory. */
static char *
dup_path(const char *name) {
  g_autofree char *directory = dup_directory();
  g_autofree char *stem = g_uri_escape_string(name, " ()'&,+", true);
  return g_strconcat(directory, G_DIR_SEPARATOR_S, stem, EXTENSION, nullptr);
}

void
mh_user_preset_free(MhUserPreset *preset) {
  g_free(preset->name);
  g_free(preset->path);
  g_free(preset);
}

bool
mh_user_preset_check_name(const char *name, GError **error) {
  double preset = 0;
  if (!g_utf8_validate(name, -1, nullptr) || !*name ||
      g_utf8_strlen(name, -1) > MH_MAX_PRESET_NAME_LENGTH ||
      g_regex_match_simple("[\\p{Cc}\\p{Zl}\\p{Zp}]", name, 0, 0))
    mh_set_failure(error, _("the name of a preset must be one line of 1 to %d characters"),
                   MH_MAX_PRESET_NAME_LENGTH);
  else if (mh_setting_parse_value(mh_preset_settings, name, &preset, nullptr))
    mh_set_failure(error, _("“%s” is the name of a built-in preset"), name);
  else
    return true;
  return false;
}

[[nodiscard]] static bool
read_values(const char *path, MhRegionParameters *values, GError **error) {
  static const MhSetting NO_SETTINGS[] = {{}};
  g_autoptr(GBytes) contents = mh_file_read(path, error);
  g_autoptr(JsonObject) object = contents ? mh_json_parse(contents, error) : nullptr;
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  *values = (MhRegionParameters){.feather = NAN};
  if (!object || !mh_region_parameters_read_json(object, values, builder, error))
    return false;
  if (values->preset == MH_PRESET_CUSTOM)
    values->preset = DEFAULT_PRESET;
  g_auto(GStrv) known_keys = g_strv_builder_end(builder);
  return mh_json_read_settings(object, NO_SETTINGS, nullptr, (const char *const *)known_keys,
                               error);
}

/* Returns nullptr if `file_name` is not that of a valid preset. */
static MhUserPreset *
load_preset(const char *directory, const char *file_name) {
  if (!g_str_has_suffix(file_name, EXTENSION))
    return nullptr;
  g_autoptr(MhUserPreset) preset = g_new0(MhUserPreset, 1);
  preset->name =
      g_uri_unescape_segment(file_name, file_name + strlen(file_name) - strlen(EXTENSION), nullptr);
  preset->path = g_build_filename(directory, file_name, nullptr);
  return preset->name && mh_user_preset_check_name(preset->name, nullptr) &&
                 read_values(preset->path, &preset->values, nullptr)
             ? g_steal_pointer(&preset)
             : nullptr;
}

static int
compare_names(gconstpointer a, gconstpointer b) {
  return g_utf8_collate((*(MhUserPreset *const *)a)->name, (*(MhUserPreset *const *)b)->name);
}

GPtrArray *
mh_user_presets_load_all(void) {
  GPtrArray *presets = g_ptr_array_new_with_free_func((GDestroyNotify)mh_user_preset_free);
  g_autofree char *directory = dup_directory();
  g_autoptr(GDir) listing = g_dir_open(directory, 0, nullptr);
  for (const char *file_name; listing && (file_name = g_dir_read_name(listing));) {
    MhUserPreset *preset = load_preset(directory, file_name);
    if (preset)
      g_ptr_array_add(presets, preset);
  }
  g_ptr_array_sort(presets, compare_names);
  return presets;
}

MhRegionParameters
mh_preset_values_from_spec(const MhTerrainSpec *spec, MhClimateKind climate, bool has_cone) {
  MhRegionParameters values = {
      .feather = NAN, .preset = DEFAULT_PRESET, .climate = 1 + (int)climate};
  while (has_cone && !mh_preset_has_cone(values.preset))
    values.preset++;
  for (const MhSetting *setting = mh_terrain_spec_settings; setting->name; setting++)
    if (mh_spec_setting_is_regional(setting))
      mh_region_parameters_set_override(&values, setting, mh_setting_get_value(setting, spec));
  return values;
}

void
mh_preset_values_apply(const MhRegionParameters *values, MhTerrainSpec *spec,
                       MhAppearance *appearance) {
  mh_preset_apply(values->preset, spec);
  mh_region_parameters_apply_overrides(values, spec);
  (void)mh_region_parameters_get_climate(values, &appearance->climate);
}

bool
mh_preset_values_equal(const MhRegionParameters *a, const MhRegionParameters *b) {
  g_autoptr(MhTerrainSpec) spec_a = mh_terrain_spec_new();
  g_autoptr(MhTerrainSpec) spec_b = mh_terrain_spec_new();
  MhAppearance appearance_a = {};
  MhAppearance appearance_b = {};
  mh_preset_values_apply(a, spec_a, &appearance_a);
  mh_preset_values_apply(b, spec_b, &appearance_b);
  return appearance_a.climate == appearance_b.climate && mh_terrain_spec_equal(spec_a, spec_b);
}

static void
set_error_from_errno(GError **error, const char *path) {
  mh_set_failure(error, "%s", g_strerror(errno));
  mh_error_prefix_path(error, path);
}

bool
mh_user_preset_save(const char *name, const MhRegionParameters *values, GError **error) {
  if (!mh_user_preset_check_name(name, error))
    return false;
  g_autofree char *directory = dup_directory();
  if (g_mkdir_with_parents(directory, 0700) != 0) {
    set_error_from_errno(error, directory);
    return false;
  }
  g_autoptr(JsonObject) object = json_object_new();
  mh_region_parameters_write_json(object, values);
  g_autoptr(GBytes) contents = mh_json_serialise(object);
  g_autofree char *path = dup_path(name);
  if (mh_file_write(path, contents, error))
    return true;
  mh_error_prefix_path(error, path);
  return false;
}

bool
mh_user_preset_delete(const char *path, GError **error) {
  if (g_unlink(path) == 0 || errno == ENOENT)
    return true;
  set_error_from_errno(error, path);
  return false;
}

/* Explains why there is no valid preset with that `name`. */
static void
set_lookup_error(const char *name, const GPtrArray *presets, GError **error) {
  g_autofree char *path = mh_user_preset_check_name(name, nullptr) ? dup_path(name) : nullptr;
  if (path && g_file_test(path, G_FILE_TEST_EXISTS) &&
      !read_values(path, &(MhRegionParameters){}, error)) {
    mh_error_prefix_path(error, path);
    return;
  }
  g_autofree char *built_in_names = mh_setting_describe_range(mh_preset_settings);
  g_autoptr(GString) expected = g_string_new(built_in_names);
  for (guint i = 0; i < presets->len; i++)
    g_string_append_printf(expected, ", %s", ((const MhUserPreset *)presets->pdata[i])->name);
  g_autofree char *valid_name = g_utf8_make_valid(name, -1);
  mh_set_usage_error(error, _("%s must be %s, not “%.60s”"), mh_preset_settings->name,
                     expected->str, valid_name);
}

bool
mh_preset_apply_by_name(const char *name, MhTerrainSpec *spec, MhAppearance *appearance,
                        GError **error) {
  double built_in = 0;
  if (mh_setting_parse_value(mh_preset_settings, name, &built_in, nullptr)) {
    mh_preset_values_apply(&(MhRegionParameters){.preset = (int)built_in}, spec, appearance);
    return true;
  }
  g_autoptr(GPtrArray) presets = mh_user_presets_load_all();
  for (guint i = 0; i < presets->len; i++) {
    const MhUserPreset *preset = presets->pdata[i];
    if (g_str_equal(preset->name, name)) {
      mh_preset_values_apply(&preset->values, spec, appearance);
      return true;
    }
  }
  set_lookup_error(name, presets, error);
  return false;
}

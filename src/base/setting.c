#include "base/setting.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/spelling.h"

#include <math.h>

const MhSetting *
mh_settings_find(const MhSetting *table, const char *name) {
  for (const MhSetting *setting = table; setting->name; setting++)
    if (mh_spelling_matches(setting->name, name))
      return setting;
  return nullptr;
}

GPtrArray *
mh_settings_list_groups(const MhSetting *table, uint64_t groups) {
  GPtrArray *rows = g_ptr_array_new();
  int primary_count = 0;
  for (const MhSetting *setting = table; setting->name; setting++)
    if (setting->group & groups)
      g_ptr_array_insert(rows, setting->is_primary ? primary_count++ : -1, (gpointer)setting);
  return rows;
}

void
mh_settings_reset(const MhSetting *table, void *values) {
  for (const MhSetting *setting = table; setting->name; setting++)
    mh_setting_set_value(setting, values, setting->default_value);
}

bool
mh_values_equal(double a, double b) {
  return a == b || (isnan(a) && isnan(b));
}

bool
mh_settings_equal(const MhSetting *table, const void *a, const void *b) {
  for (const MhSetting *setting = table; setting->name; setting++)
    if (!mh_values_equal(mh_setting_get_value(setting, a), mh_setting_get_value(setting, b)))
      return false;
  return true;
}

unsigned
mh_settings_get_invalidated(const MhSetting *table, const void *old_values,
                            const void *new_values) {
  unsigned invalidated = 0;
  for (const MhSetting *setting = table; setting->name; setting++)
    if (!mh_values_equal(mh_setting_get_value(setting, old_values),
                         mh_setting_get_value(setting, new_values)))
      invalidated |= setting->invalidates;
  return invalidated;
}

bool
mh_setting_is_relevant(const MhSetting *setting, const void *values) {
  return !setting->is_relevant ||
         setting->is_relevant((const char *)values + setting->struct_offset);
}

static bool
is_double(const MhSetting *setting) {
  return setting->type == MH_SETTING_REAL || setting->type == MH_SETTING_COLOUR;
}

double
mh_setting_get_value(const MhSetting *setting, const void *values) {
  if (is_double(setting))
    return G_STRUCT_MEMBER(double, values, setting->offset);
  if (setting->type == MH_SETTING_INT64)
    return (double)G_STRUCT_MEMBER(gint64, values, setting->offset);
  if (setting->type == MH_SETTING_BOOL)
    return G_STRUCT_MEMBER(bool, values, setting->offset);
  int integer = G_STRUCT_MEMBER(int, values, setting->offset);
  return integer == 0 && setting->null_keyword ? NAN : (double)integer;
}

void
mh_setting_set_value(const MhSetting *setting, void *values, double value) {
  if (is_double(setting))
    G_STRUCT_MEMBER(double, values, setting->offset) = value;
  else if (setting->type == MH_SETTING_INT64)
    G_STRUCT_MEMBER(gint64, values, setting->offset) = llround(value);
  else if (setting->type == MH_SETTING_BOOL)
    G_STRUCT_MEMBER(bool, values, setting->offset) = value != 0;
  else
    G_STRUCT_MEMBER(int, values, setting->offset) = isnan(value) ? 0 : (int)lround(value);
}

static char *
join_enum_names(const MhSetting *setting, unsigned bits, const char *separator) {
  GString *names = g_string_new(nullptr);
  for (const MhEnumValue *entry = setting->enum_values; entry->name; entry++, bits >>= 1)
    if (bits & 1)
      g_string_append_printf(names, "%s%s", names->len ? separator : "", entry->name);
  return g_string_free(names, false);
}

char *
mh_setting_format_value(const MhSetting *setting, double value) {
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  if (isnan(value))
    return g_strdup(setting->null_keyword);
  switch (setting->type) {
  case MH_SETTING_ENUM:
    return g_strdup(setting->enum_values[(int)value].name);
  case MH_SETTING_BOOL:
    return g_strdup(value != 0 ? "true" : "false");
  case MH_SETTING_FLAGS:
    return value != 0 ? join_enum_names(setting, (unsigned)value, ",") : g_strdup("none");
  case MH_SETTING_COLOUR:
    return g_strdup_printf("%03X", (unsigned)value);
  default:
    return g_strdup(g_ascii_formatd(number, sizeof number, "%.15g", value));
  }
}

char *
mh_setting_describe_range(const MhSetting *setting) {
  if (setting->type == MH_SETTING_BOOL)
    return g_strdup(_("true or false"));
  if (setting->type == MH_SETTING_COLOUR)
    return g_strdup(_("three digits for red, green and blue, such as 740"));
  if (setting->enum_values) {
    g_autofree char *names = join_enum_names(setting, G_MAXUINT, ", ");
    return g_strdup_printf(
        setting->type == MH_SETTING_FLAGS ? _("none, or any of %s") : _("one of %s"), names);
  }
  if (setting->type != MH_SETTING_REAL)
    return g_strdup_printf(_("a whole number from %.0f to %.0f"), setting->min, setting->max);

  char min[G_ASCII_DTOSTR_BUF_SIZE];
  char max[G_ASCII_DTOSTR_BUF_SIZE];
  return g_strdup_printf(_("a number from %s to %s"),
                         g_ascii_formatd(min, sizeof min, "%.10g", setting->min),
                         g_ascii_formatd(max, sizeof max, "%.10g", setting->max));
}

static bool
accepts_number(const MhSetting *setting, double value) {
  if (setting->type > MH_SETTING_REAL)
    return false;
  return value >= setting->min && value <= setting->max &&
         (setting->type == MH_SETTING_REAL || value == floor(value));
}

/* Parses an enum name, a boolean or the null keyword. */
static bool
parse_keyword(const MhSetting *setting, const char *word, double *value) {
  static const MhEnumValue BOOL_VALUES[] = {{"false"}, {"true"}, {}};
  const MhEnumValue *enum_values =
      setting->type == MH_SETTING_BOOL ? BOOL_VALUES : setting->enum_values;
  g_autofree char *lowercase_word = g_ascii_strdown(word, -1);
  for (int i = 0; enum_values && enum_values[i].name; i++) {
    *value = i;
    if (mh_spelling_matches(enum_values[i].name, lowercase_word))
      return true;
  }
  *value = NAN;
  return setting->null_keyword && g_ascii_strcasecmp(setting->null_keyword, word) == 0;
}

/* Brackets and quotes are separators, so that a JSON array is accepted too. */
static bool
parse_flags(const MhSetting *setting, const char *text, double *value) {
  g_auto(GStrv) words = g_strsplit_set(text, ", []\"", 0);
  unsigned bits = 0;
  for (GStrv word = words; *word; word++)
    if (parse_keyword(setting, *word, value))
      bits |= 1U << (int)*value;
    else if (**word && g_ascii_strcasecmp(*word, "none") != 0)
      return false;
  *value = bits;
  return true;
}

static bool
parse_colour(const char *text, double *value) {
  if (!g_regex_match_simple("^\\$?0?[[:xdigit:]]{3}$", text, G_REGEX_RAW, 0))
    return false;
  *value = (double)g_ascii_strtoull(text + (*text == '$'), nullptr, 16);
  return true;
}

static bool
parse_setting_number(const MhSetting *setting, const char *text, double *value) {
  if (!mh_parse_number(text, value))
    return false;
  bool is_azimuth = setting->type == MH_SETTING_REAL && setting->min == 0 && setting->max == 360;
  if (is_azimuth && (*value < 0 || *value > 360))
    *value = fmod(fmod(*value, 360) + 360, 360);
  return accepts_number(setting, *value);
}

bool
mh_setting_parse_value(const MhSetting *setting, const char *text, double *value, GError **error) {
  if (setting->type == MH_SETTING_FLAGS
          ? parse_flags(setting, text, value)
          : parse_keyword(setting, text, value) ||
                (setting->type == MH_SETTING_COLOUR && parse_colour(text, value)) ||
                parse_setting_number(setting, text, value))
    return true;
  g_autofree char *expected = mh_setting_describe_range(setting);
  mh_set_failure(error, _("%s must be %s, not “%.60s”"), setting->name, expected, text);
  return false;
}

bool
mh_parse_number(const char *text, double *number) {
  char *end = nullptr;
  *number = g_ascii_strtod(text, &end);
  if (end == text)
    return false;
  while (g_ascii_isspace(*end))
    end++;
  return *end == '\0' && isfinite(*number);
}

/* Reflection for settings structs. One table row per field drives the project file, the command
 * line and the editor's forms. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* The C type of the field. Numeric types come first. */
typedef enum {
  MH_SETTING_INT, /* int; 0 is the null value of a nullable setting */
  MH_SETTING_INT64,
  MH_SETTING_REAL,   /* double; NaN is the null value */
  MH_SETTING_ENUM,   /* an int-sized enum that indexes `enum_values` */
  MH_SETTING_BOOL,   /* bool */
  MH_SETTING_FLAGS,  /* an int with one bit for each of `enum_values` */
  MH_SETTING_COLOUR, /* a double that holds an Atari palette colour, or NaN */
} MhSettingType;

constexpr int MH_MAX_FLAG_COUNT = 31;

typedef struct {
  const char *name;  /* in files and on the command line */
  const char *label; /* untranslated */
} MhEnumValue;

/* A table ends with a row whose name is nullptr. Values are passed as doubles, with NaN for null.
 */
typedef struct {
  const char *name;                /* the JSON key; the option has dashes for underscores */
  const char *label, *help, *unit; /* untranslated; `unit` may be nullptr */
  MhSettingType type;
  int decimal_count; /* of a number that needs more than the default precision in a form */
  size_t offset;     /* of the field in the table's struct */
  double min, max;   /* a real in [0, 360] is an azimuth, which wraps when parsed */
  double default_value;
  const char *null_keyword;       /* such as "auto"; nullptr if the setting is not nullable */
  const MhEnumValue *enum_values; /* ends with a nullptr name */

  /* The table's header defines the flags for these two. */
  uint64_t group;       /* one flag, by which panels, presets and export formats select rows */
  unsigned invalidates; /* the derived data that depends on the value */

  bool is_primary; /* listed first in its panel; the table's own order is that of saved files */
  /* Whether the setting has an effect, given the others in its struct. nullptr means always. */
  bool (*is_relevant)(const void *values);
  size_t struct_offset; /* of that struct, if it is nested in the table's */
} MhSetting;

/* The start of a row. `key` is public, so it is spelt out and never derived from `field`. */
#define MH_SETTING(Struct, key, field, kind)                                                       \
  .name = (key), .type = MH_SETTING_##kind, .offset = offsetof(Struct, field)

/* Returns nullptr if there is no such row. American spelling is accepted, as it is for values. */
const MhSetting *mh_settings_find(const MhSetting *table, const char *name);

/* Returns the rows (const MhSetting *) that belong to any of `groups`, in panel order. */
GPtrArray *mh_settings_list_groups(const MhSetting *table, uint64_t groups);

void mh_settings_reset(const MhSetting *table, void *values);
bool mh_settings_equal(const MhSetting *table, const void *a, const void *b);

/* Returns the union of `invalidates` over the rows whose values differ. */
unsigned mh_settings_get_invalidated(const MhSetting *table, const void *old_values,
                                     const void *new_values);

/* Like ==, except that NaN equals NaN. */
bool mh_values_equal(double a, double b);

double mh_setting_get_value(const MhSetting *setting, const void *values);
void mh_setting_set_value(const MhSetting *setting, void *values, double value);
bool mh_setting_is_relevant(const MhSetting *setting, const void *values);

/* On failure, the message names the setting and its valid range. */
[[nodiscard]] bool mh_setting_parse_value(const MhSetting *setting, const char *text, double *value,
                                          GError **error);

/* Returns the text that mh_setting_parse_value() parses as `value`. */
char *mh_setting_format_value(const MhSetting *setting, double value);

/* Returns translated text such as "a whole number from 33 to 8193". */
char *mh_setting_describe_range(const MhSetting *setting);

/* Parses one finite number with a decimal point, independently of the locale. */
bool mh_parse_number(const char *text, double *number);

#include "cli/arguments.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/spelling.h"

#include <string.h>

typedef struct {
  const char *name;
  const MhSetting *table, *setting; /* Both nullptr unless the option is a setting. */
  char *long_name, *help;
  GStrv texts; /* one for each occurrence, in order, or nullptr */
  bool takes_value;
  gboolean flag;
  double value; /* The parsed value of a setting. */
} Option;

struct MhArguments {
  GOptionContext *context;
  GPtrArray *options;
  char *usage;
  guint operand_count;
  bool is_variadic;
  GStrv operands;
};

static void
option_free(gpointer data) {
  Option *option = data;
  g_free(option->long_name);
  g_free(option->help);
  g_strfreev(option->texts);
  g_free(option);
}

MhArguments *
mh_arguments_new(const char *command, const char *operands, const char *summary) {
  g_auto(GStrv) names = g_strsplit(operands, " ", 0);
  MhArguments *arguments = g_new0(MhArguments, 1);
  arguments->usage = g_strjoin(" ", command, operands, nullptr);
  arguments->context = g_option_context_new(arguments->usage);
  arguments->options = g_ptr_array_new_with_free_func(option_free);
  arguments->operand_count = g_strv_length(names);
  arguments->is_variadic = strstr(operands, "...") != nullptr;
  g_option_context_set_summary(arguments->context, summary);
  GOptionEntry operand_entries[] = {
      {G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = &arguments->operands},
      {}};
  g_option_context_add_main_entries(arguments->context, operand_entries, nullptr);
  return arguments;
}

void
mh_arguments_free(MhArguments *arguments) {
  g_option_context_free(arguments->context);
  g_ptr_array_unref(arguments->options);
  g_strfreev(arguments->operands);
  g_free(arguments->usage);
  g_free(arguments);
}

static Option *
find_option(const MhArguments *arguments, const char *name) {
  for (guint i = 0; i < arguments->options->len; i++)
    if (g_str_equal(((Option *)arguments->options->pdata[i])->name, name))
      return arguments->options->pdata[i];
  return nullptr;
}

void
mh_arguments_add_option(MhArguments *arguments, const char *name, const char *value,
                        const char *help) {
  Option *option = g_new(Option, 1);
  *option = (Option){.name = name,
                     .long_name = g_strdelimit(g_strdup(name), "_", '-'),
                     .help = g_strdup(help),
                     .takes_value = value != nullptr};
  g_ptr_array_add(arguments->options, option);
  /* As a file name, so that its bytes arrive unconverted in any locale. */
  GOptionEntry entries[] = {{option->long_name, 0, 0,
                             value ? G_OPTION_ARG_FILENAME_ARRAY : G_OPTION_ARG_NONE,
                             value ? (gpointer)&option->texts : &option->flag, option->help, value},
                            {}};
  g_option_context_add_main_entries(arguments->context, entries, nullptr);
}

void
mh_arguments_add_setting(MhArguments *arguments, const MhSetting *table, const char *name) {
  const MhSetting *setting = mh_settings_find(table, name);
  g_autofree char *accepted_values = mh_setting_describe_range(setting);
  g_autofree char *help = setting->null_keyword
                              ? g_strdup_printf(_("%s: %s, or %s"), _(setting->help),
                                                accepted_values, setting->null_keyword)
                              : g_strdup_printf("%s: %s", _(setting->help), accepted_values);
  const char *placeholder = setting->type == MH_SETTING_BOOL  ? "[true|false]"
                            : setting->type > MH_SETTING_REAL ? _("WORD")
                                                              : _("N");
  mh_arguments_add_option(arguments, setting->name, placeholder, help);
  Option *option = find_option(arguments, setting->name);
  option->table = table;
  option->setting = setting;
}

void
mh_arguments_add_settings(MhArguments *arguments, const MhSetting *table) {
  for (const MhSetting *setting = table; setting->name; setting++)
    if (!find_option(arguments, setting->name))
      mh_arguments_add_setting(arguments, table, setting->name);
}

static const char *
get_last_text(const Option *option) {
  return option->texts ? option->texts[g_strv_length(option->texts) - 1] : nullptr;
}

[[nodiscard]] static bool
parse_setting_text(const Option *option, const char *text, double *value, GError **error) {
  MhSetting setting = *option->setting;
  setting.name = option->long_name;
  g_autofree char *valid_text = g_utf8_make_valid(text, -1);
  if (mh_setting_parse_value(&setting, valid_text, value, error))
    return true;
  g_prefix_error(error, "--");
  return false;
}

/* The occurrences of a flags option accumulate, and "none" clears them. Otherwise the last one
 * wins, so that a script can override its own defaults. */
[[nodiscard]] static bool
parse_option_value(Option *option, GError **error) {
  if (option->setting->type != MH_SETTING_FLAGS)
    return parse_setting_text(option, get_last_text(option), &option->value, error);
  for (GStrv text = option->texts; *text; text++) {
    double bits = 0;
    if (!parse_setting_text(option, *text, &bits, error))
      return false;
    option->value = bits == 0 ? 0 : (unsigned)option->value | (unsigned)bits;
  }
  return true;
}

static bool
parse_values(MhArguments *arguments, GError **error) {
  for (guint i = 0; i < arguments->options->len; i++) {
    Option *option = arguments->options->pdata[i];
    if (option->setting && option->texts && !parse_option_value(option, error))
      return false;
  }
  return true;
}

/* `argument` is "--NAME" or "--NAME=VALUE", in either spelling. */
static const Option *
find_option_for_argument(const MhArguments *arguments, const char *argument) {
  if (!g_str_has_prefix(argument, "--"))
    return nullptr;
  g_autofree char *name = g_strndup(argument + 2, strcspn(argument + 2, "="));
  for (guint i = 0; i < arguments->options->len; i++) {
    const Option *option = arguments->options->pdata[i];
    if (mh_spelling_matches(option->long_name, name))
      return option;
  }
  return nullptr;
}

/* Includes literals that are rejected as values, so that they are not mistaken for file names. */
static bool
is_boolean_literal(const char *argument) {
  return argument && g_regex_match_simple("^(true|false|yes|no|on|off|1|0|)$", argument,
                                          G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* Rewrites each option as "--NAME=VALUE" in British spelling, a bare boolean option with the value
 * "true". GOption's own optional values would consume an operand that follows a boolean option. */
static GStrv
normalise_arguments(const MhArguments *arguments, char **argv) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (; *argv && !g_str_equal(*argv, "--"); argv++) {
    const Option *option = find_option_for_argument(arguments, *argv);
    if (!option) {
      g_strv_builder_add(builder, *argv);
      continue;
    }
    const char *equals = strchr(*argv, '=');
    bool is_boolean = option->setting && option->setting->type == MH_SETTING_BOOL;
    const char *value = equals                                       ? equals + 1
                        : is_boolean && !is_boolean_literal(argv[1]) ? "true"
                        : option->takes_value && argv[1]             ? *++argv
                                                                     : nullptr;
    g_autofree char *argument =
        g_strconcat("--", option->long_name, value ? "=" : "", value, nullptr);
    g_strv_builder_add(builder, argument);
  }
  g_strv_builder_addv(builder, (const char **)argv);
  return g_strv_builder_end(builder);
}

const char *const *
mh_arguments_parse(MhArguments *arguments, char **argv, GError **error) {
  g_autoptr(GError) cause = nullptr;
  g_auto(GStrv) copy = normalise_arguments(arguments, argv);
  if (!g_option_context_parse_strv(arguments->context, &copy, &cause) ||
      !parse_values(arguments, &cause))
    g_set_error_literal(error, MH_ERROR, MH_ERROR_USAGE, cause->message);
  else if (!arguments->operands || g_strv_length(arguments->operands) < arguments->operand_count ||
           (g_strv_length(arguments->operands) > arguments->operand_count &&
            !arguments->is_variadic))
    mh_set_usage_error(error, _("usage: molehill-cli %s [OPTION…]"), arguments->usage);
  else
    return (const char *const *)arguments->operands;
  return nullptr;
}

const char *
mh_arguments_get_text(const MhArguments *arguments, const char *name) {
  const Option *option = find_option(arguments, name);
  return option->flag ? "" : get_last_text(option);
}

const char *const *
mh_arguments_get_list(const MhArguments *arguments, const char *name) {
  static const char *const EMPTY_LIST[] = {nullptr};
  const Option *option = find_option(arguments, name);
  return option->texts ? (const char *const *)option->texts : EMPTY_LIST;
}

[[nodiscard]] static bool
parse_numbers(const Option *option, const char *text, guint count, double *numbers,
              GError **error) {
  g_auto(GStrv) parts = g_strsplit(text, ",", 0);
  bool is_valid = g_strv_length(parts) == count;
  for (guint i = 0; is_valid && i < count; i++)
    is_valid = mh_parse_number(parts[i], &numbers[i]);
  if (!is_valid)
    mh_set_usage_error(error, _("--%s must be %u numbers with commas between them, not “%.60s”"),
                       option->long_name, count, text);
  return is_valid;
}

bool
mh_arguments_get_numbers(const MhArguments *arguments, const char *name, guint count,
                         double *numbers, GError **error) {
  const Option *option = find_option(arguments, name);
  return !option->texts || parse_numbers(option, get_last_text(option), count, numbers, error);
}

GArray *
mh_arguments_parse_number_list(const MhArguments *arguments, const char *name, guint count,
                               GError **error) {
  const Option *option = find_option(arguments, name);
  g_autoptr(GArray) numbers = g_array_new(false, false, sizeof(double));
  for (GStrv text = option->texts; text && *text; text++) {
    guint first_index = numbers->len;
    g_array_set_size(numbers, first_index + count);
    if (!parse_numbers(option, *text, count, &g_array_index(numbers, double, first_index), error))
      return nullptr;
  }
  return g_steal_pointer(&numbers);
}

void
mh_arguments_apply_settings(const MhArguments *arguments, const MhSetting *table, void *values) {
  for (guint i = 0; i < arguments->options->len; i++) {
    const Option *option = arguments->options->pdata[i];
    if (option->table == table && option->texts)
      mh_setting_set_value(option->setting, values, option->value);
  }
}

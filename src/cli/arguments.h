/* One command's arguments. Options come from the tables of settings. */
#pragma once

#include "base/setting.h"

typedef struct MhArguments MhArguments;

/* `operands` names them for --help, one word each. One that ends in "..." may be repeated. */
MhArguments *mh_arguments_new(const char *command, const char *operands, const char *summary);
void mh_arguments_free(MhArguments *arguments);

void mh_arguments_add_setting(MhArguments *arguments, const MhSetting *table, const char *name);

/* Adds an option for each row of `table` that has none yet. */
void mh_arguments_add_settings(MhArguments *arguments, const MhSetting *table);

/* Adds an option that takes a `value`, or a flag if that is nullptr. */
void mh_arguments_add_option(MhArguments *arguments, const char *name, const char *value,
                             const char *help);

/* Returns the operands, which `arguments` owns. Every error is an MH_ERROR_USAGE, a wrong value
 * for a setting too, so that it is reported before any work is done. */
const char *const *mh_arguments_parse(MhArguments *arguments, char **argv, GError **error);

/* The text last given for an option, "" for a flag, or nullptr. */
const char *mh_arguments_get_text(const MhArguments *arguments, const char *name);

/* The text of every occurrence of an option, in order. Empty if it was not given. */
const char *const *mh_arguments_get_list(const MhArguments *arguments, const char *name);

/* A new array of doubles, `count` for each occurrence of an option. Empty if it was not given. */
[[nodiscard]] GArray *mh_arguments_parse_number_list(const MhArguments *arguments, const char *name,
                                                     guint count, GError **error);

/* Leaves `numbers` unchanged if the option was not given. */
[[nodiscard]] bool mh_arguments_get_numbers(const MhArguments *arguments, const char *name,
                                            guint count, double *numbers, GError **error);

/* Stores in `values` the settings of `table` that were given. */
void mh_arguments_apply_settings(const MhArguments *arguments, const MhSetting *table,
                                 void *values);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhArguments, mh_arguments_free)

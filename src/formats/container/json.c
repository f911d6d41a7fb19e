#include "formats/container/json.h"

#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "formats/container/json-syntax.h"

#include <math.h>
#include <string.h>

/* The first error that the signals of a JsonParser have reported. */
typedef struct {
  guint line, column;
  char *duplicate_key;       /* Nullable. */
  GHashTable *member_counts; /* Maps a JsonObject to the number of its members parsed so far. */
} ParseState;

static void
record_error_position(JsonParser *parser, gpointer, ParseState *state) {
  if (state->duplicate_key)
    return;
  state->line = json_parser_get_current_line(parser);
  state->column = json_parser_get_current_pos(parser);
}

/* JSON-GLib lets a later member replace an earlier one, so the object does not grow. */
static void
count_member(JsonParser *parser, JsonObject *object, const char *key, ParseState *state) {
  guint size = json_object_get_size(object);
  if (size == GPOINTER_TO_UINT(g_hash_table_lookup(state->member_counts, object)) &&
      !state->duplicate_key) {
    state->duplicate_key = g_strdup(key);
    state->line = json_parser_get_current_line(parser);
  }
  g_hash_table_insert(state->member_counts, object, GUINT_TO_POINTER(size));
}

/* JSON-GLib's own message is mostly untranslated, and starts with a placeholder file name. */
static char *
describe_parser_error(const GError *error, guint column) {
  switch (error->code) {
  case JSON_PARSER_ERROR_TRAILING_COMMA:
    return g_strdup(_("a comma is not followed by a value"));
  case JSON_PARSER_ERROR_MISSING_COLON:
    return g_strdup(_("a key is not followed by a colon"));
  default:
    return g_strdup_printf(_("unexpected token or end of text near column %u"), column);
  }
}

JsonObject *
mh_json_parse(GBytes *text, GError **error) {
  g_autoptr(GBytes) utf8 = mh_text_convert_to_utf8(text);
  size_t length = 0;
  const char *data = g_bytes_get_data(utf8, &length);
  if (length == 0 || !g_utf8_validate_len(data, length, nullptr)) {
    mh_set_failure(error, _("this is not JSON text in UTF-8"));
    return nullptr;
  }
  if (length > (size_t)MH_MAX_JSON_MEBIBYTES << 20) {
    mh_set_failure(error, _("the JSON is larger than %d MiB"), MH_MAX_JSON_MEBIBYTES);
    return nullptr;
  }
  if (!mh_json_check_syntax(data, length, error))
    return nullptr;

  g_autoptr(GHashTable) member_counts = g_hash_table_new(nullptr, nullptr);
  ParseState state = {.line = 1, .member_counts = member_counts};
  g_autoptr(GError) cause = nullptr;
  g_autoptr(JsonParser) parser = json_parser_new();
  g_signal_connect(parser, "error", G_CALLBACK(record_error_position), &state);
  g_signal_connect(parser, "object-member", G_CALLBACK(count_member), &state);
  bool is_parsed = json_parser_load_from_data(parser, data, (gssize)length, &cause);
  g_autofree char *duplicate_key = state.duplicate_key;
  if (duplicate_key) {
    g_autofree char *detail =
        g_strdup_printf(_("the key “%.60s” occurs twice in one object"), duplicate_key);
    mh_json_set_syntax_error(error, state.line, detail);
    return nullptr;
  }
  if (!is_parsed) {
    g_autofree char *detail = describe_parser_error(cause, state.column);
    mh_json_set_syntax_error(error, state.line, detail);
    return nullptr;
  }
  JsonObject *object = mh_json_get_object(json_parser_get_root(parser));
  if (!object)
    mh_set_failure(error, _("the JSON must be one object, in braces"));
  return object ? json_object_ref(object) : nullptr;
}

GBytes *
mh_json_serialise(JsonObject *object) {
  g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
  g_autofree char *text = json_to_string(root, true);
  char *terminated = g_strconcat(text, "\n", nullptr);
  return g_bytes_new_take(terminated, strlen(terminated));
}

static bool
has_value_type(JsonNode *node, GType type) {
  return node && JSON_NODE_HOLDS_VALUE(node) && json_node_get_value_type(node) == type;
}

bool
mh_json_get_number(JsonNode *node, double *number) {
  if (has_value_type(node, G_TYPE_STRING))
    return mh_parse_number(json_node_get_string(node), number);
  if (!has_value_type(node, G_TYPE_DOUBLE) && !has_value_type(node, G_TYPE_INT64))
    return false;
  *number = json_node_get_double(node);
  return isfinite(*number);
}

bool
mh_json_get_numbers(JsonNode *node, guint count, double *numbers) {
  JsonArray *array = mh_json_get_array(node);
  bool is_valid = array && json_array_get_length(array) == count;
  for (guint i = 0; is_valid && i < count; i++)
    is_valid = mh_json_get_number(json_array_get_element(array, i), &numbers[i]);
  return is_valid;
}

const char *
mh_json_get_string(JsonNode *node) {
  return has_value_type(node, G_TYPE_STRING) ? json_node_get_string(node) : nullptr;
}

JsonObject *
mh_json_get_object(JsonNode *node) {
  return node && JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : nullptr;
}

JsonArray *
mh_json_get_array(JsonNode *node) {
  return node && JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : nullptr;
}

/* Integers are written without a fractional part. */
static JsonNode *
create_number_node(double number) {
  if (number == floor(number) && fabs(number) < 0x1p53)
    return json_node_init_int(json_node_alloc(), (gint64)number);
  return json_node_init_double(json_node_alloc(), number);
}

JsonArray *
mh_json_new_numbers(const double *numbers, guint count) {
  JsonArray *array = json_array_sized_new(count);
  for (guint i = 0; i < count; i++)
    json_array_add_element(array, create_number_node(numbers[i]));
  return array;
}

bool
mh_json_read_setting(JsonNode *node, const MhSetting *setting, void *values, GError **error) {
  g_autofree char *text = nullptr;
  if (JSON_NODE_HOLDS_NULL(node) && setting->null_keyword)
    text = g_strdup(setting->null_keyword);
  else
    text = mh_json_get_string(node) ? json_node_dup_string(node) : json_to_string(node, false);
  double value = 0;
  if (!mh_setting_parse_value(setting, g_strstrip(text), &value, error))
    return false;
  mh_setting_set_value(setting, values, value);
  return true;
}

bool
mh_json_read_settings(JsonObject *object, const MhSetting *table, void *values,
                      const char *const *other_keys, GError **error) {
  JsonObjectIter members;
  const char *name = nullptr;
  JsonNode *node = nullptr;
  json_object_iter_init_ordered(&members, object);
  while (json_object_iter_next_ordered(&members, &name, &node)) {
    const MhSetting *setting = mh_settings_find(table, name);
    if (setting && !g_str_equal(name, setting->name) &&
        json_object_has_member(object, setting->name)) {
      mh_set_failure(error, _("the key “%.60s” occurs twice in one object"), setting->name);
      return false;
    }
    if (setting && !mh_json_read_setting(node, setting, values, error))
      return false;
    if (!setting && !g_strv_contains(other_keys, name)) {
      mh_set_failure(error, _("there is no setting called “%.60s”"), name);
      return false;
    }
  }
  return true;
}

void
mh_json_write_setting(JsonObject *object, const MhSetting *setting, double value) {
  g_autofree char *text = mh_setting_format_value(setting, value);
  if (isnan(value))
    json_object_set_null_member(object, setting->name);
  else if (setting->type == MH_SETTING_BOOL)
    json_object_set_boolean_member(object, setting->name, value != 0);
  else if (setting->type > MH_SETTING_REAL)
    json_object_set_string_member(object, setting->name, text);
  else /* Clamped, because a file with a value out of range could not be reopened. */
    json_object_set_member(object, setting->name,
                           create_number_node(CLAMP(value, setting->min, setting->max)));
}

void
mh_json_write_settings(JsonObject *object, const MhSetting *table, const void *values) {
  for (const MhSetting *setting = table; setting->name; setting++)
    mh_json_write_setting(object, setting, mh_setting_get_value(setting, values));
}

JsonObject *
mh_json_add_object(JsonObject *object, const char *name) {
  JsonObject *member = json_object_new();
  json_object_set_object_member(object, name, member);
  return member;
}

bool
mh_json_read_section(JsonObject *root, const char *name, const MhSetting *table, void *values,
                     GError **error) {
  JsonNode *node = json_object_get_member(root, name);
  if (!node || JSON_NODE_HOLDS_NULL(node))
    return true;
  if (mh_json_get_object(node))
    return mh_json_read_settings(mh_json_get_object(node), table, values, (const char *[]){nullptr},
                                 error);
  mh_set_failure(error, _("%s must be an object, in braces"), name);
  return false;
}

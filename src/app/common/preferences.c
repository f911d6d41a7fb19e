#include "app/common/preferences.h"

#include "base/file.h"
#include "config.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <gio/gsettingsbackend.h>

static void
copy_key(GSettings *source, const char *key, GSettings *target) {
  g_autoptr(GVariant) value = g_settings_get_value(source, key);
  g_settings_set_value(target, key, value);
}

/* The program has its own compiled schema, so that it runs from any prefix. */
static GSettingsSchema *
load_schema(void) {
  g_autofree char *directory = mh_dup_data_path("molehill");
  g_autoptr(GError) error = nullptr;
  g_autoptr(GSettingsSchemaSource) source =
      g_settings_schema_source_new_from_directory(directory, nullptr, true, &error);
  if (!source)
    g_error("%s", error->message);
  return g_settings_schema_source_lookup(source, MH_APP_ID, false);
}

/* Returns a write-through cache in memory, because dconf reverts a change that it cannot store, as
 * happens without a session bus. */
GSettings *
mh_get_preferences(void) {
  static GSettings *cache;
  if (cache)
    return cache;
  g_autoptr(GSettingsSchema) schema = load_schema();
  GSettingsBackend *memory_backend = g_memory_settings_backend_new();
  cache = g_settings_new_full(schema, memory_backend, nullptr);
  g_object_unref(memory_backend);
  GSettings *stored = g_settings_new_full(schema, nullptr, nullptr);
  g_auto(GStrv) keys = g_settings_schema_list_keys(schema);
  for (GStrv key = keys; *key; key++)
    copy_key(stored, *key, cache);
  g_signal_connect(cache, "changed", G_CALLBACK(copy_key), stored);
  return cache;
}

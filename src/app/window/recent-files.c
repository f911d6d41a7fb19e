#include "app/window/recent-files.h"

#include "config.h"

#include <gtk/gtk.h>

constexpr int MAX_MENU_ITEMS = 10;

void
mh_recent_files_add(const char *path) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autofree char *uri = g_file_get_uri(file);
  g_autofree char *mime_type = g_content_type_guess(path, nullptr, 0, nullptr);
  gtk_recent_manager_add_full(gtk_recent_manager_get_default(), uri,
                              &(GtkRecentData){.mime_type = mime_type,
                                               .app_name = (char *)MH_APP_ID,
                                               .app_exec = (char *)"molehill %f"});
}

static int
compare_newest_first(gconstpointer a, gconstpointer b) {
  return g_date_time_compare(gtk_recent_info_get_modified((GtkRecentInfo *)b),
                             gtk_recent_info_get_modified((GtkRecentInfo *)a));
}

GStrv
mh_recent_files_dup_paths(void) {
  GList *items = g_list_sort(gtk_recent_manager_get_items(gtk_recent_manager_get_default()),
                             compare_newest_first);
  g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
  for (const GList *item = items; item; item = item->next) {
    g_autofree char *path =
        gtk_recent_info_has_application(item->data, MH_APP_ID)
            ? g_filename_from_uri(gtk_recent_info_get_uri(item->data), nullptr, nullptr)
            : nullptr;
    if (path && g_file_test(path, G_FILE_TEST_EXISTS))
      g_strv_builder_add(paths, path);
  }
  g_list_free_full(items, (GDestroyNotify)gtk_recent_info_unref);
  return g_strv_builder_end(paths);
}

void
mh_recent_files_fill_menu(GMenu *menu) {
  g_auto(GStrv) paths = mh_recent_files_dup_paths();
  g_menu_remove_all(menu);
  for (int i = 0; i < MAX_MENU_ITEMS && paths[i]; i++) {
    g_autofree char *name = g_filename_display_basename(paths[i]);
    g_autoptr(GString) label = g_string_new(name);
    g_string_replace(label, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, nullptr);
    g_menu_item_set_action_and_target_value(item, "win.open-path",
                                            g_variant_new_bytestring(paths[i]));
    g_menu_append_item(menu, item);
  }
}

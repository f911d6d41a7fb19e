#include "app/application.h"

#include "app/common/preferences.h"
#include "app/dialogs/shortcuts.h"
#include "app/window/window.h"
#include "base/i18n.h"

static void
quit_cb(GSimpleAction *, GVariant *, gpointer application) {
  /* Each window confirms its own unsaved changes. */
  g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(application));
  for (const GList *window = windows; window; window = window->next)
    gtk_window_close(window->data);
}

static void
about_cb(GSimpleAction *, GVariant *, gpointer application) {
  AdwAboutWindow *about = g_object_new(
      ADW_TYPE_ABOUT_WINDOW, "transient-for", gtk_application_get_active_window(application),
      "application-name", _("Molehill"), "application-icon", MH_APP_ID, "version", MH_VERSION,
      "developer-name", _("After Tom Hudson's Creation!"), "comments",
      _("Paint a few strokes and get believable terrain. In 1988, Tom Hudson's Creation! made fractal and real landscapes on the Atari ST. He wished that it could also place peaks, valleys and water by hand, and erode them. Molehill does."),
      "translator-credits", _("translator-credits"), nullptr);
  adw_about_window_add_acknowledgement_section(about, _("Creation! for the Atari ST, 1988"),
                                               (const char *[]){"Tom Hudson", nullptr});
  adw_about_window_add_acknowledgement_section(
      about, _("Sample elevation data"),
      (const char *[]){"The Matplotlib Development Team", nullptr});
  gtk_window_present(GTK_WINDOW(about));
}

static void
apply_style(GSettings *preferences) {
  g_autofree char *style = g_settings_get_string(preferences, "style");
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                     g_str_equal(style, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                                     : g_str_equal(style, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                                   : ADW_COLOR_SCHEME_DEFAULT);
}

static void
startup_cb(GtkApplication *application) {
  static const GActionEntry ACTIONS[] = {{"quit", quit_cb}, {"about", about_cb}};
  g_action_map_add_action_entries(G_ACTION_MAP(application), ACTIONS, G_N_ELEMENTS(ACTIONS),
                                  application);
  mh_shortcuts_add_to_application(application);
  g_signal_connect(mh_get_preferences(), "changed::style", G_CALLBACK(apply_style), nullptr);
  apply_style(mh_get_preferences());
  gtk_window_set_default_icon_name(MH_APP_ID);
}

static void
present_new_window(GtkApplication *application, const char *const *paths) {
  MhWindow *window = mh_window_new(application, paths);
  gtk_window_present(GTK_WINDOW(window));
  mh_window_offer_autosave_restore(window);
}

static void
activate_cb(GtkApplication *application) {
  present_new_window(application, nullptr);
}

static void
open_cb(GtkApplication *application, GFile **files, int file_count) {
  g_auto(GStrv) paths = g_new0(char *, file_count + 1);
  for (int i = 0; i < file_count; i++)
    paths[i] =
        g_file_peek_path(files[i]) ? g_file_get_path(files[i]) : g_file_get_parse_name(files[i]);
  present_new_window(application, (const char *const *)paths);
}

/* Returns the exit status, or -1 to start the editor. */
static int
handle_local_options_cb(GApplication *, GVariantDict *options) {
  if (!g_variant_dict_contains(options, "version"))
    return -1;
  return puts("molehill " MH_VERSION) < 0 || fflush(stdout) != 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

AdwApplication *
mh_application_new(void) {
  AdwApplication *application = adw_application_new(MH_APP_ID, G_APPLICATION_HANDLES_OPEN);
  g_application_set_option_context_parameter_string(G_APPLICATION(application),
                                                    _("[PROJECT or ELEVATION FILES]"));
  g_application_add_main_option(G_APPLICATION(application), "version", 0, G_OPTION_FLAG_NONE,
                                G_OPTION_ARG_NONE, _("Print the version and exit"), nullptr);
  g_signal_connect(application, "handle-local-options", G_CALLBACK(handle_local_options_cb),
                   nullptr);
  g_signal_connect(application, "startup", G_CALLBACK(startup_cb), nullptr);
  g_signal_connect(application, "activate", G_CALLBACK(activate_cb), nullptr);
  g_signal_connect(application, "open", G_CALLBACK(open_cb), nullptr);
  return application;
}

#include "app/common/alerts.h"

#include "app/common/widget-utils.h"
#include "base/i18n.h"

typedef struct {
  MhAlertFunc response_func;
  gpointer user_data;
  GDestroyNotify destroy_user_data;
} ResponseHandler;

static void
free_response_handler(gpointer data) {
  ResponseHandler *handler = data;
  if (handler->destroy_user_data)
    handler->destroy_user_data(handler->user_data);
  g_free(handler);
}

static void
response_cb(const ResponseHandler *handler, const char *response_id) {
  if (!g_str_equal(response_id, "cancel"))
    handler->response_func(response_id, handler->user_data);
}

static AdwMessageDialog *
create_dialog(GtkWindow *parent, const char *heading, const char *body) {
  GtkWidget *dialog = adw_message_dialog_new(nullptr, heading, body);
  mh_dialog_set_parent(GTK_WINDOW(dialog), parent);
  gtk_window_set_title(GTK_WINDOW(dialog), heading);
  return ADW_MESSAGE_DIALOG(dialog);
}

static GtkWidget *
create_path_list(const GPtrArray *paths) {
  constexpr int MAX_HEIGHT = 240; /* In pixels. */
  g_autoptr(GString) lines = g_string_new(nullptr);
  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *name = g_filename_display_name(paths->pdata[i]);
    g_string_append_printf(lines, "%s%s", i ? "\n" : "", name);
  }
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", lines->str, "ellipsize",
                                  PANGO_ELLIPSIZE_START, nullptr);
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "propagate-natural-height", true,
                      "max-content-height", MAX_HEIGHT, "hscrollbar-policy", GTK_POLICY_NEVER,
                      "overlay-scrolling", false, "child", label, nullptr);
}

void
mh_alert_present(GtkWindow *parent, const MhAlert *alert) {
  AdwMessageDialog *dialog = create_dialog(parent, alert->heading, alert->body);
  if (alert->paths)
    adw_message_dialog_set_extra_child(dialog, create_path_list(alert->paths));
  adw_message_dialog_add_response(dialog, "cancel",
                                  alert->cancel_label ? alert->cancel_label : _("_Cancel"));
  adw_message_dialog_set_close_response(dialog, "cancel");
  for (size_t i = 0; i < G_N_ELEMENTS(alert->responses) && alert->responses[i].id; i++) {
    const MhAlertResponse *response = &alert->responses[i];
    adw_message_dialog_add_response(dialog, response->id, response->label);
    adw_message_dialog_set_response_appearance(dialog, response->id, response->appearance);
    if (response->appearance == ADW_RESPONSE_SUGGESTED)
      adw_message_dialog_set_default_response(dialog, response->id);
  }
  ResponseHandler *handler = g_new(ResponseHandler, 1);
  *handler = (ResponseHandler){.response_func = alert->response_func,
                               .user_data = alert->user_data,
                               .destroy_user_data = alert->destroy_user_data};
  g_object_set_data_full(G_OBJECT(dialog), "response-handler", handler, free_response_handler);
  g_signal_connect_swapped(dialog, "response", G_CALLBACK(response_cb), handler);
  gtk_window_present(GTK_WINDOW(dialog));
}

MhAlertResponse
mh_alert_get_replace_response(void) {
  return (MhAlertResponse){"replace", _("_Replace"), ADW_RESPONSE_DESTRUCTIVE};
}

void
mh_alert_show_error(GtkWindow *parent, const char *heading, const GError *error) {
  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  g_autofree char *body = g_utf8_make_valid(error->message, -1);
  AdwMessageDialog *dialog = create_dialog(parent, heading, body);
  adw_message_dialog_add_response(dialog, "close", _("_Close"));
  adw_message_dialog_set_default_response(dialog, "close");
  gtk_window_present(GTK_WINDOW(dialog));
}

/* Modal message dialogs. libadwaita replaces the class after 1.2, so its uses are collected here.
 */
#pragma once

#include <adwaita.h>

typedef struct {
  const char *id;
  const char *label;                /* Translated, with a mnemonic. */
  AdwResponseAppearance appearance; /* The suggested response is also the default. */
} MhAlertResponse;

/* `response_id` is that of one of the alert's `responses`. */
typedef void (*MhAlertFunc)(const char *response_id, gpointer user_data);

typedef struct {
  const char *heading, *body;
  const char *cancel_label;     /* nullptr for "Cancel". */
  MhAlertResponse responses[3]; /* Unused entries have no id. */
  const GPtrArray *paths;       /* File names to list under the body; may be nullptr. */
  MhAlertFunc response_func;    /* Not called if the user cancels. */
  gpointer user_data;
  GDestroyNotify destroy_user_data; /* May be nullptr. */
} MhAlert;

/* Holds a reference to `parent` until the dialog is finalised. */
void mh_alert_present(GtkWindow *parent, const MhAlert *alert);

/* The destructive response of alerts that ask before a file is overwritten. Its id is "replace". */
MhAlertResponse mh_alert_get_replace_response(void);

/* Shows nothing for G_IO_ERROR_CANCELLED. */
void mh_alert_show_error(GtkWindow *parent, const char *heading, const GError *error);

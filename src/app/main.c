#include "app/application.h"
#include "app/window/window.h"
#include "base/atomic-writer.h"
#include "base/i18n.h"
#include "base/memory-check.h"
#include "formats/container/temporary-directory.h"
#include "raster/grid.h"

#include <glib-unix.h>
#include <stdio.h>

static GThread *main_thread;

/* The next start offers to restore the autosaves. */
static gboolean
autosave_and_exit(gpointer) {
  for (const GList *window =
           gtk_application_get_windows(GTK_APPLICATION(g_application_get_default()));
       window; window = window->next)
    if (MH_IS_WINDOW(window->data))
      mh_window_flush_autosave(window->data);
  mh_atomic_writers_discard_all();
  mh_temporary_directories_remove_all();
  _exit(EXIT_FAILURE);
}

static void
show_out_of_memory_alert(gpointer) {
  GtkWindow *parent =
      gtk_application_get_active_window(GTK_APPLICATION(g_application_get_default()));
  GtkWidget *dialog = adw_message_dialog_new(
      parent, _("Out of Memory"),
      _("Molehill has to close. It will offer to restore the project when you start it again."));
  adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Close"));
  g_signal_connect(dialog, "response", G_CALLBACK(autosave_and_exit), nullptr);
  gtk_window_present(GTK_WINDOW(dialog));
}

/* A worker thread can neither continue nor unwind, so it blocks while the main thread shows the
 * alert. */
static void
handle_out_of_memory(void) {
  static int failure_count;
  if (g_atomic_int_add(&failure_count, 1) == 0) {
    (void)fprintf(stderr, "molehill: %s\n", _("there is not enough memory"));
    if (g_thread_self() != main_thread)
      g_idle_add_once(show_out_of_memory_alert, nullptr);
  }
  while (g_thread_self() != main_thread)
    pause();
  _exit(EXIT_FAILURE);
}

int
main(int argc, char **argv) {
  main_thread = g_thread_self();
  mh_i18n_init();
  mh_grid_configure_allocator();
  mh_memory_set_failure_handler(handle_out_of_memory);
  (void)signal(SIGXFSZ, SIG_IGN); /* A write beyond the file size limit then fails with an error. */
  /* The views are rendered on the CPU anyway, and without a GPU, GTK's OpenGL renderer reaches a
   * fifth of the frame rate. */
  g_setenv("GSK_RENDERER", "cairo", false);
  g_set_application_name(_("Molehill"));
  g_autoptr(AdwApplication) application = mh_application_new();
  for (const int *signal_number = (const int[]){SIGINT, SIGTERM, SIGHUP, 0}; *signal_number;
       signal_number++)
    g_unix_signal_add(*signal_number, autosave_and_exit, nullptr);
  int status = g_application_run(G_APPLICATION(application), argc, argv);
  mh_temporary_directories_remove_all();
  return status;
}

#include "app/common/file-dialogs.h"

#include "app/common/alerts.h"
#include "base/error.h"
#include "base/i18n.h"
#include "dem/source-files.h"

typedef struct {
  GtkWindow *parent;
  MhPathsFunc paths_func;
  gpointer user_data;
} OpenHandler;

typedef struct {
  GtkWindow *parent;
  MhPathFunc path_func;
  gpointer user_data;
  bool (*is_complete_name)(const char *path);
  char *extension;
  char *path; /* nullptr until the user has chosen. */
} SaveHandler;

static void
free_save_handler(gpointer data) {
  SaveHandler *handler = data;
  g_free(handler->extension);
  g_free(handler->path);
  g_free(handler);
}

/* Returns nullptr if the user cancelled, or after showing an error if a file has no local path. */
static GStrv
dup_chosen_paths(GtkFileChooser *chooser, int response, GtkWindow *parent) {
  if (response != GTK_RESPONSE_ACCEPT)
    return nullptr;
  g_autoptr(GListModel) files = gtk_file_chooser_get_files(chooser);
  g_auto(GStrv) paths = g_new0(char *, g_list_model_get_n_items(files) + 1);
  for (guint i = 0; i < g_list_model_get_n_items(files); i++) {
    g_autoptr(GFile) file = g_list_model_get_item(files, i);
    paths[i] = g_file_get_path(file);
    if (!paths[i]) {
      g_autoptr(GError) error = nullptr;
      mh_set_failure(&error,
                     _("Molehill works with files on this computer or in a mounted folder."));
      mh_alert_show_error(parent, _("Unsupported Location"), error);
      return nullptr;
    }
  }
  return paths[0] ? g_steal_pointer(&paths) : nullptr;
}

static void
open_response_cb(GtkFileChooser *chooser, int response, gpointer user_data) {
  g_autofree OpenHandler *handler = user_data;
  g_auto(GStrv) paths = dup_chosen_paths(chooser, response, handler->parent);
  g_object_unref(chooser);
  if (paths)
    handler->paths_func((const char *const *)paths, handler->user_data);
}

static void
replace_confirmed_cb(const char *, gpointer user_data) {
  const SaveHandler *handler = user_data;
  handler->path_func(handler->path, handler->user_data);
}

/* Takes ownership of `handler`. */
static void
confirm_replacing_file(SaveHandler *handler) {
  g_autofree char *name = g_filename_display_basename(handler->path);
  g_autofree char *body = g_strdup_printf(_("A file called “%s” already exists."), name);
  mh_alert_present(handler->parent, &(MhAlert){.heading = _("Replace File?"),
                                               .body = body,
                                               .responses = {mh_alert_get_replace_response()},
                                               .response_func = replace_confirmed_cb,
                                               .user_data = handler,
                                               .destroy_user_data = free_save_handler});
}

static void
save_response_cb(GtkFileChooser *chooser, int response, SaveHandler *handler) {
  g_auto(GStrv) paths = dup_chosen_paths(chooser, response, handler->parent);
  g_object_unref(chooser);
  if (paths) {
    bool is_complete = handler->is_complete_name(paths[0]);
    handler->path = g_strconcat(paths[0], is_complete ? "" : handler->extension, nullptr);
    /* The chooser has only confirmed replacing the name as it was typed. */
    if (!is_complete && g_file_test(handler->path, G_FILE_TEST_EXISTS)) {
      confirm_replacing_file(handler);
      return;
    }
    handler->path_func(handler->path, handler->user_data);
  }
  free_save_handler(handler);
}

static void
show_chooser(GtkFileChooserNative *chooser, GCallback response_cb, gpointer handler) {
  g_signal_connect(chooser, "response", response_cb, handler);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), true);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

static GtkFileFilter *
create_filter(MhFileFilterKind kind) {
  static const char *const NAMES[] = {
      [MH_FILE_FILTER_PROJECTS_AND_DEMS] = N_("Projects and elevation data"),
      [MH_FILE_FILTER_DEMS] = N_("Elevation data"),
      [MH_FILE_FILTER_HEIGHTMAP] = N_("Elevation data"),
      [MH_FILE_FILTER_IMAGE] = N_("Images"),
  };
  GtkFileFilter *filter = g_object_new(GTK_TYPE_FILE_FILTER, "name", _(NAMES[kind]), nullptr);
  if (kind == MH_FILE_FILTER_IMAGE) {
    gtk_file_filter_add_pixbuf_formats(filter);
    return filter;
  }
  for (const char *const *extension = mh_dem_extensions; *extension; extension++)
    gtk_file_filter_add_suffix(filter, *extension);
  if (kind == MH_FILE_FILTER_PROJECTS_AND_DEMS) {
    gtk_file_filter_add_suffix(filter, "molehill");
    gtk_file_filter_add_suffix(filter, "json");
  }
  return filter;
}

void
mh_choose_files_to_open(GtkWindow *parent, const char *title, MhFileFilterKind filter_kind,
                        MhPathsFunc paths_func, gpointer user_data) {
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new(title, parent, GTK_FILE_CHOOSER_ACTION_OPEN, nullptr, nullptr);
  g_autoptr(GtkFileFilter) filter = create_filter(filter_kind);
  g_autoptr(GtkFileFilter) all_files =
      g_object_new(GTK_TYPE_FILE_FILTER, "name", _("All files"), nullptr);
  gtk_file_filter_add_pattern(all_files, "*");
  gtk_file_chooser_add_filter(GTK_FILE_CHOOSER(chooser), filter);
  gtk_file_chooser_add_filter(GTK_FILE_CHOOSER(chooser), all_files);
  gtk_file_chooser_set_select_multiple(GTK_FILE_CHOOSER(chooser),
                                       filter_kind == MH_FILE_FILTER_PROJECTS_AND_DEMS ||
                                           filter_kind == MH_FILE_FILTER_DEMS);
  OpenHandler *handler = g_new(OpenHandler, 1);
  *handler = (OpenHandler){parent, paths_func, user_data};
  show_chooser(chooser, G_CALLBACK(open_response_cb), handler);
}

void
mh_choose_file_to_save(GtkWindow *parent, const MhSaveRequest *request, MhPathFunc path_func,
                       gpointer user_data) {
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new(
      request->title, parent, GTK_FILE_CHOOSER_ACTION_SAVE, nullptr, nullptr);
  g_autofree char *name = g_strconcat(request->name, request->extension, nullptr);
  if (request->sibling_path) {
    g_autofree char *directory_path = g_path_get_dirname(request->sibling_path);
    g_autoptr(GFile) directory = g_file_new_for_path(directory_path);
    gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(chooser), directory, nullptr);
  }
  gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(chooser), name);
  SaveHandler *handler = g_new(SaveHandler, 1);
  *handler = (SaveHandler){.parent = parent,
                           .path_func = path_func,
                           .user_data = user_data,
                           .is_complete_name = request->is_complete_name,
                           .extension = g_strdup(request->extension)};
  show_chooser(chooser, G_CALLBACK(save_response_cb), handler);
}

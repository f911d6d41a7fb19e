/* File choosers. GTK replaces the class after 4.8, so only this file uses it. */
#pragma once

#include <gtk/gtk.h>

/* Neither is called if the user cancels. */
typedef void (*MhPathFunc)(const char *path, gpointer user_data);
typedef void (*MhPathsFunc)(const char *const *paths, gpointer user_data);

typedef enum {
  MH_FILE_FILTER_PROJECTS_AND_DEMS, /* Allows several files. */
  MH_FILE_FILTER_DEMS,              /* Allows several files. */
  MH_FILE_FILTER_HEIGHTMAP,
  MH_FILE_FILTER_IMAGE,
} MhFileFilterKind;

void mh_choose_files_to_open(GtkWindow *parent, const char *title, MhFileFilterKind filter_kind,
                             MhPathsFunc paths_func, gpointer user_data);

typedef struct {
  const char *title;
  const char *name, *extension; /* Of the suggested file name. */
  const char *sibling_path;     /* A file in the initial directory; may be nullptr. */
  /* If it returns false, `extension` is appended to the chosen path. */
  bool (*is_complete_name)(const char *path);
} MhSaveRequest;

void mh_choose_file_to_save(GtkWindow *parent, const MhSaveRequest *request, MhPathFunc path_func,
                            gpointer user_data);

#include "formats/container/temporary-directory.h"

#include <glib/gstdio.h>

/* Held while the list changes or a file is created. */
static GRecMutex lock;
static GList *directory_paths;

/* The tree holds only regular files and directories. */
static void
remove_tree(const char *path) { // NOLINT(misc-no-recursion): bounded by PATH_MAX
  g_autoptr(GDir) listing = g_dir_open(path, 0, nullptr);
  for (const char *name = nullptr; listing && (name = g_dir_read_name(listing));) {
    g_autofree char *child = g_build_filename(path, name, nullptr);
    remove_tree(child);
  }
  (void)g_remove(path);
}

char *
mh_temporary_directory_new(GError **error) {
  [[maybe_unused]] g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&lock);
  char *path = g_dir_make_tmp("molehill-XXXXXX", error);
  if (path)
    directory_paths = g_list_prepend(directory_paths, path);
  return path;
}

void
mh_temporary_directory_free(char *path) {
  [[maybe_unused]] g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&lock);
  remove_tree(path);
  directory_paths = g_list_remove(directory_paths, path);
  g_free(path);
}

GOutputStream *
mh_temporary_file_create(const char *path, GError **error) {
  [[maybe_unused]] g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&lock);
  g_autofree char *directory = g_path_get_dirname(path);
  g_mkdir_with_parents(directory, 0700);
  g_autoptr(GFile) file = g_file_new_for_path(path);
  return G_OUTPUT_STREAM(
      g_file_replace(file, nullptr, false, G_FILE_CREATE_PRIVATE, nullptr, error));
}

void
mh_temporary_directories_remove_all(void) {
  g_rec_mutex_lock(&lock);
  for (const GList *link = directory_paths; link; link = link->next)
    remove_tree(link->data);
}

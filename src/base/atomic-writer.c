#include "base/atomic-writer.h"

#include "base/error.h"
#include "base/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

typedef struct {
  char *target_path, *temporary_path;
} PendingFile;

struct MhAtomicWriter {
  GArray *files; /* PendingFile */
};

/* Held while a temporary file is written or renamed. The list has every writer. */
static GRecMutex writers_mutex;
static GList *writers;

static void
pending_file_clear(gpointer data) {
  PendingFile *file = data;
  if (file->temporary_path)
    g_unlink(file->temporary_path);
  g_free(file->temporary_path);
  g_free(file->target_path);
}

MhAtomicWriter *
mh_atomic_writer_new(void) {
  MhAtomicWriter *writer = g_new(MhAtomicWriter, 1);
  writer->files = g_array_new(false, false, sizeof(PendingFile));
  g_array_set_clear_func(writer->files, pending_file_clear);
  g_rec_mutex_lock(&writers_mutex);
  writers = g_list_prepend(writers, writer);
  g_rec_mutex_unlock(&writers_mutex);
  return writer;
}

void
mh_atomic_writer_free(MhAtomicWriter *writer) {
  g_rec_mutex_lock(&writers_mutex);
  writers = g_list_remove(writers, writer);
  g_array_unref(writer->files);
  g_rec_mutex_unlock(&writers_mutex);
  g_free(writer);
}

void
mh_atomic_writers_discard_all(void) {
  g_rec_mutex_lock(&writers_mutex);
  for (const GList *writer = writers; writer; writer = writer->next)
    g_array_set_size(((MhAtomicWriter *)writer->data)->files, 0);
}

/* A temporary file's name identifies the host and the process that wrote it. */
static char *
dup_temporary_prefix(void) {
  return g_strdup_printf(".molehill-%x-", g_str_hash(g_get_host_name()));
}

/* Removes the temporary files of processes that were killed. */
static void
remove_stale_temporary_files(const char *directory) {
  g_autofree char *prefix = dup_temporary_prefix();
  g_autoptr(GDir) files = g_dir_open(directory, 0, nullptr);
  for (const char *name; files && (name = g_dir_read_name(files));) {
    pid_t writer_pid = g_str_has_prefix(name, prefix)
                           ? (pid_t)g_ascii_strtoll(name + strlen(prefix), nullptr, 10)
                           : 0;
    g_autofree char *path = writer_pid > 0 && kill(writer_pid, 0) != 0 && errno == ESRCH
                                ? g_build_filename(directory, name, nullptr)
                                : nullptr;
    if (path)
      g_unlink(path);
  }
}

static bool
report_failure(const char *cause, GError **error) {
  mh_set_failure(error, "%s", cause);
  return false;
}

bool
mh_atomic_writer_add_file(MhAtomicWriter *writer, const char *path, GBytes *contents,
                          GError **error) {
  GStatBuf existing = {.st_mode = 0666};
  bool exists = g_stat(path, &existing) == 0;
  if (exists && !S_ISREG(existing.st_mode))
    return report_failure(_("this is a directory or a device, not a file"), error);
  if (exists ? g_access(path, W_OK) != 0 : errno != ENOENT)
    return report_failure(g_strerror(errno), error);

  /* Preserves symbolic links and permissions. */
  char *real_path = realpath(path, nullptr);
  PendingFile file = {real_path ? real_path : g_strdup(path)};
  g_autofree char *directory = g_path_get_dirname(file.target_path);
  g_autofree char *id = g_uuid_string_random();
  g_autofree char *prefix = dup_temporary_prefix();
  file.temporary_path = g_strdup_printf("%s/%s%d-%s", directory, prefix, getpid(), id);
  if (writer->files->len == 0)
    remove_stale_temporary_files(directory);
  [[maybe_unused]] g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&writers_mutex);
  g_array_append_val(writer->files, file);

  gsize size = 0;
  const char *data = g_bytes_get_data(contents, &size);
  g_autoptr(GError) cause = nullptr;
  if (!g_file_set_contents_full(file.temporary_path, data ? data : "", (gssize)size,
                                exists ? G_FILE_SET_CONTENTS_DURABLE : G_FILE_SET_CONTENTS_NONE,
                                (int)(existing.st_mode & 0777), &cause)) {
    /* The message starts with the temporary file's name, which means nothing to the user. */
    const char *reason = g_strrstr(cause->message, ": ");
    return report_failure(reason ? reason + 2 : cause->message, error);
  }
  if (exists) /* The umask may have cleared bits. */
    (void)g_chmod(file.temporary_path, existing.st_mode & 0777);
  return true;
}

bool
mh_atomic_writer_commit(MhAtomicWriter *writer, GError **error) {
  [[maybe_unused]] g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&writers_mutex);
  for (guint i = 0; i < writer->files->len; i++) {
    PendingFile *file = &g_array_index(writer->files, PendingFile, i);
    if (g_rename(file->temporary_path, file->target_path) != 0)
      return report_failure(g_strerror(errno), error);
    g_clear_pointer(&file->temporary_path, g_free);
  }
  return true;
}

[[nodiscard]] static bool
sync_path(const char *path, GError **error) {
  int descriptor = g_open(path, O_RDONLY | O_CLOEXEC, 0);
  /* A write-only directory cannot be opened, and some file systems cannot sync a directory. */
  bool is_synced = (descriptor >= 0 && g_fsync(descriptor) == 0) || errno == EACCES ||
                   errno == EINVAL || report_failure(g_strerror(errno), error);
  if (descriptor >= 0)
    close(descriptor);
  return is_synced;
}

bool
mh_file_write(const char *path, GBytes *contents, GError **error) {
  g_autoptr(MhAtomicWriter) writer = mh_atomic_writer_new();
  if (!mh_atomic_writer_add_file(writer, path, contents, error))
    return false;
  const PendingFile *file = &g_array_index(writer->files, PendingFile, 0);
  g_autofree char *directory = g_path_get_dirname(file->target_path);
  g_autofree char *temporary_path = g_strdup(file->temporary_path);
  return sync_path(temporary_path, error) && mh_atomic_writer_commit(writer, error) &&
         sync_path(directory, error);
}

struct MhFileLock {
  int descriptor; /* or -1 */
};

MhFileLock *
mh_file_lock_acquire(const char *path, GError **error) {
  g_autoptr(MhFileLock) lock = g_new(MhFileLock, 1);
  lock->descriptor = -1;
  GStatBuf current;
  GStatBuf locked;
  /* The previous holder may have renamed a new file over the one that was waited for. */
  while (g_stat(path, &current) == 0 && S_ISREG(current.st_mode)) {
    if (lock->descriptor >= 0) {
      if (fstat(lock->descriptor, &locked) == 0 && locked.st_ino == current.st_ino)
        break;
      close(lock->descriptor);
    }
    lock->descriptor = g_open(path, O_RDWR | O_CLOEXEC, 0);
    if (lock->descriptor < 0) {
      report_failure(g_strerror(errno), error);
      return nullptr;
    }
    /* On a file system without locks the file must still be saved. */
    (void)flock(lock->descriptor, LOCK_EX);
  }
  return g_steal_pointer(&lock);
}

void
mh_file_lock_release(MhFileLock *lock) {
  if (lock->descriptor >= 0)
    close(lock->descriptor);
  g_free(lock);
}

/* Atomic replacement of files: a failure or a kill leaves the old contents intact. Errors give the
 * cause, and the caller adds the path. */
#pragma once

#include <glib.h>

/* A set of files. Each is written to a temporary file, and none is renamed until all are written.
 */
typedef struct MhAtomicWriter MhAtomicWriter;

MhAtomicWriter *mh_atomic_writer_new(void);

/* Removes whatever has not been committed. */
void mh_atomic_writer_free(MhAtomicWriter *writer);

[[nodiscard]] bool mh_atomic_writer_add_file(MhAtomicWriter *writer, const char *path,
                                             GBytes *contents, GError **error);
[[nodiscard]] bool mh_atomic_writer_commit(MhAtomicWriter *writer, GError **error);

/* Removes all temporary files, and blocks other threads that would write or commit. For process
 * exit. */
void mh_atomic_writers_discard_all(void);

/* Atomically replaces one file, which is synchronised to disk with its directory entry when this
 * returns. */
[[nodiscard]] bool mh_file_write(const char *path, GBytes *contents, GError **error);

/* An exclusive advisory lock on a file that is about to be replaced, between processes and between
 * threads. It waits for the holder. A file that does not exist yet needs none, and gets none. */
typedef struct MhFileLock MhFileLock;

[[nodiscard]] MhFileLock *mh_file_lock_acquire(const char *path, GError **error);
void mh_file_lock_release(MhFileLock *lock);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhFileLock, mh_file_lock_release)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhAtomicWriter, mh_atomic_writer_free)

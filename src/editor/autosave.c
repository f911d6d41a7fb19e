/* Each autosave has its own directory, which its process locks with flock() until it exits. */
#include "editor/autosave.h"

#include "base/atomic-writer.h"
#include "base/file.h"
#include "editor/task.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

typedef struct {
  char *path, *project_path;
  int lock_fd; /* A descriptor of the directory, or -1. */
} AutosaveDirectory;

struct _MhAutosave {
  GObject parent_instance;
  MhDocument *document;         /* nullptr if stale or discarded. */
  AutosaveDirectory *directory; /* nullptr while there are no files. */
  char *origin;
  MhFileStamp origin_stamp;   /* Of a stale autosave; empty if unknown. */
  MhProject *written_project; /* The contents of the file; may be nullptr. */
  guint delay_ms, timeout_source;
  bool is_writing, has_failed;
};

typedef struct {
  MhTask task;
  AutosaveDirectory *directory;
  MhProject *project;
  char *origin;
} WriteTask;

G_DEFINE_FINAL_TYPE(MhAutosave, mh_autosave, G_TYPE_OBJECT)

static char *
dup_root_directory(void) {
  return g_build_filename(g_get_user_state_dir(), "molehill", "unsaved", nullptr);
}

static AutosaveDirectory *
create_directory_handle(const char *name) {
  g_autofree char *root_directory = dup_root_directory();
  AutosaveDirectory *directory = g_rc_box_new(AutosaveDirectory);
  *directory = (AutosaveDirectory){
      g_build_filename(root_directory, name, nullptr),
      g_build_filename(root_directory, name, "work" MH_PROJECT_EXTENSION, nullptr), -1};
  return directory;
}

static bool
lock_directory(AutosaveDirectory *directory) {
  if (directory->lock_fd < 0)
    directory->lock_fd = g_open(directory->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
  return directory->lock_fd >= 0 &&
         (flock(directory->lock_fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK);
}

static void
clear_directory_handle(gpointer data) {
  AutosaveDirectory *directory = data;
  if (directory->lock_fd >= 0)
    close(directory->lock_fd);
  g_free(directory->path);
  g_free(directory->project_path);
}

static void
release_directory_handle(AutosaveDirectory *directory) {
  g_rc_box_release_full(directory, clear_directory_handle);
}

static void
remove_directory(const AutosaveDirectory *directory) {
  g_autoptr(GDir) files = g_dir_open(directory->path, 0, nullptr);
  for (const char *name; files && (name = g_dir_read_name(files));) {
    g_autofree char *path = g_build_filename(directory->path, name, nullptr);
    g_unlink(path);
  }
  g_rmdir(directory->path);
}

static void
delete_autosave(MhAutosave *self) {
  if (self->directory)
    remove_directory(self->directory);
  g_clear_pointer(&self->directory, release_directory_handle);
  g_clear_pointer(&self->written_project, mh_project_free);
}

[[nodiscard]] static bool
write_text(const AutosaveDirectory *directory, const char *name, const char *text, GError **error) {
  g_autofree char *path = g_build_filename(directory->path, name, nullptr);
  g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
  return mh_file_write(path, bytes, error);
}

/* Returns nullptr if the file is missing. */
static char *
read_text(const AutosaveDirectory *directory, const char *name) {
  g_autofree char *path = g_build_filename(directory->path, name, nullptr);
  char *text = nullptr;
  g_file_get_contents(path, &text, nullptr, nullptr);
  return text;
}

static void
write_autosave(MhTask *task) {
  const WriteTask *write_task = (const WriteTask *)task;
  g_autoptr(GBytes) zip =
      mh_project_encode(write_task->project, write_task->directory->path, &task->error);
  /* Write the stamp last: with an older autosave, it would allow a newer project file to be
   * overwritten without confirmation. */
  if (zip && write_text(write_task->directory, "origin", write_task->origin, &task->error) &&
      mh_file_write(write_task->directory->project_path, zip, &task->error))
    (void)write_text(write_task->directory, "stamp", write_task->project->stamp.checksum,
                     &task->error);
}

static void
clear_write_task(MhTask *task) {
  WriteTask *write_task = (WriteTask *)task;
  release_directory_handle(write_task->directory);
  g_clear_pointer(&write_task->project, mh_project_free);
  g_free(write_task->origin);
}

static void schedule_write(MhAutosave *self);

static void
finish_write(MhTask *task, gpointer owner) {
  MhAutosave *self = owner;
  WriteTask *write_task = (WriteTask *)task;
  self->is_writing = false;
  if (write_task->directory != self->directory) {
    remove_directory(write_task->directory);
  } else if (!task->error) {
    g_clear_pointer(&self->written_project, mh_project_free);
    self->written_project = g_steal_pointer(&write_task->project);
  } else if (!self->has_failed) {
    g_signal_emit_by_name(self, "failed", task->error->message);
  }
  self->has_failed = task->error != nullptr;
  schedule_write(self);
}

/* Returns false if the autosave is up to date or nothing is unsaved. */
static bool
prepare_write(MhAutosave *self, WriteTask *write_task) {
  g_autoptr(MhProject) project = mh_document_dup_unsaved_project(self->document);
  if (!project ||
      (self->written_project && mh_terrain_spec_equal(project->spec, self->written_project->spec) &&
       mh_edit_state_equal(&project->edit_state, &self->written_project->edit_state) &&
       project->export_requests == self->written_project->export_requests &&
       g_str_equal(project->stamp.checksum, self->written_project->stamp.checksum)))
    return false;
  /* Omit reproducible terrain, which is most of the file size. */
  if (project->terrain && project->terrain->generator_version == MH_GENERATOR_VERSION)
    g_clear_pointer(&project->terrain, mh_terrain_unref);
  if (!self->directory) {
    g_autofree char *name = g_uuid_string_random();
    self->directory = create_directory_handle(name);
  }
  g_mkdir_with_parents(self->directory->path, 0700);
  lock_directory(self->directory);
  const char *path = mh_document_get_path(self->document);
  *write_task = (WriteTask){
      .task = {.run = write_autosave, .finish = finish_write, .clear = clear_write_task},
      .directory = g_rc_box_acquire(self->directory),
      .project = g_steal_pointer(&project),
      .origin = path ? g_canonicalize_filename(path, nullptr)
                     : g_strdup(mh_document_get_name(self->document))};
  return true;
}

static void
write_timeout_cb(gpointer owner) {
  MhAutosave *self = owner;
  WriteTask write_task;
  self->timeout_source = 0;
  self->is_writing = prepare_write(self, &write_task);
  if (self->is_writing)
    mh_progress_unref(mh_task_start(self, &write_task.task, sizeof write_task));
}

static void
schedule_write(MhAutosave *self) {
  if (!self->document)
    return;
  g_autoptr(MhProject) unsaved = mh_document_dup_unsaved_project(self->document);
  if (!unsaved) {
    g_clear_handle_id(&self->timeout_source, g_source_remove);
    delete_autosave(self);
  } else if (!self->timeout_source && !self->is_writing) {
    self->timeout_source = g_timeout_add_once(self->delay_ms, write_timeout_cb, self);
  }
}

void
mh_autosave_flush(MhAutosave *self) {
  WriteTask write_task;
  if (!self->document || !prepare_write(self, &write_task))
    return;
  write_autosave(&write_task.task);
  g_clear_error(&write_task.task.error);
  clear_write_task(&write_task.task);
}

static void
dispose(GObject *object) {
  MhAutosave *self = MH_AUTOSAVE(object);
  g_clear_handle_id(&self->timeout_source, g_source_remove);
  g_clear_object(&self->document);
  g_clear_pointer(&self->directory, release_directory_handle);
  g_clear_pointer(&self->written_project, mh_project_free);
  g_clear_pointer(&self->origin, g_free);
  G_OBJECT_CLASS(mh_autosave_parent_class)->dispose(object);
}

static void
mh_autosave_class_init(MhAutosaveClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = dispose;
  g_signal_new("failed", MH_TYPE_AUTOSAVE, G_SIGNAL_RUN_LAST, 0, nullptr, nullptr, nullptr,
               G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
mh_autosave_init(MhAutosave *) {
}

MhAutosave *
mh_autosave_new(MhDocument *document, guint delay_ms) {
  MhAutosave *self = g_object_new(MH_TYPE_AUTOSAVE, nullptr);
  self->document = g_object_ref(document);
  self->delay_ms = delay_ms;
  for (const char *const *signal =
           (const char *[]){"changed", "scene-replaced", "scene-updated", nullptr};
       *signal; signal++)
    g_signal_connect_object(document, *signal, G_CALLBACK(schedule_write), self, G_CONNECT_SWAPPED);
  return self;
}

GPtrArray *
mh_autosave_claim_stale(void) {
  GPtrArray *stale_autosaves = g_ptr_array_new_with_free_func(g_object_unref);
  g_autofree char *root_directory = dup_root_directory();
  g_autoptr(GDir) entries = g_dir_open(root_directory, 0, nullptr);
  for (const char *name; entries && (name = g_dir_read_name(entries));) {
    g_autoptr(MhAutosave) stale = g_object_new(MH_TYPE_AUTOSAVE, nullptr);
    stale->directory = create_directory_handle(name);
    if (!g_uuid_string_is_valid(name) || !lock_directory(stale->directory))
      continue;
    stale->origin = read_text(stale->directory, "origin");
    g_autofree char *stamp = read_text(stale->directory, "stamp");
    g_strlcpy(stale->origin_stamp.checksum, stamp ? stamp : "",
              sizeof stale->origin_stamp.checksum);
    if (g_file_test(stale->directory->project_path, G_FILE_TEST_EXISTS))
      g_ptr_array_add(stale_autosaves, g_steal_pointer(&stale));
    else
      delete_autosave(stale);
  }
  return stale_autosaves;
}

const char *
mh_autosave_get_path(MhAutosave *self) {
  return self->directory->project_path;
}

const char *
mh_autosave_get_origin(MhAutosave *self) {
  return self->origin;
}

MhFileStamp
mh_autosave_get_origin_stamp(MhAutosave *self) {
  return self->origin_stamp;
}

void
mh_autosave_adopt_stale(MhAutosave *self, MhAutosave *stale) {
  delete_autosave(self);
  self->directory = g_steal_pointer(&stale->directory);
}

void
mh_autosave_discard(MhAutosave *self) {
  g_clear_handle_id(&self->timeout_source, g_source_remove);
  g_clear_object(&self->document);
  delete_autosave(self);
}

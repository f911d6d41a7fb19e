/* GLib orders threads with futexes and atomics that ThreadSanitizer cannot see. Each function here
 * interposes GLib's own, calls it, and reports the happens-before edge to the sanitizer. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for
                    // RTLD_NEXT
#include <dlfcn.h>
#include <gio/gio.h>

void tsan_acquire(void *address) __asm__("__tsan_acquire");
void tsan_release(void *address) __asm__("__tsan_release");

#define GET_ORIGINAL(name)                                                                         \
  ({                                                                                               \
    static thread_local void *original;                                                            \
    (typeof(&(name)))(original ? original : (original = dlsym(RTLD_NEXT, #name)));                 \
  })

#define INTERPOSE_LOCK(prefix, Pointer)                                                            \
  void prefix##_lock(Pointer lock) {                                                               \
    GET_ORIGINAL(prefix##_lock)(lock);                                                             \
    tsan_acquire(lock);                                                                            \
  }                                                                                                \
  void prefix##_unlock(Pointer lock) {                                                             \
    tsan_release(lock);                                                                            \
    GET_ORIGINAL(prefix##_unlock)(lock);                                                           \
  }

INTERPOSE_LOCK(g_mutex, GMutex *)
INTERPOSE_LOCK(g_rec_mutex, GRecMutex *)
INTERPOSE_LOCK(g_rw_lock_reader, GRWLock *)
INTERPOSE_LOCK(g_rw_lock_writer, GRWLock *)

void
g_cond_wait(GCond *cond, GMutex *mutex) {
  tsan_release(mutex);
  GET_ORIGINAL(g_cond_wait)(cond, mutex);
  tsan_acquire(mutex);
}

static thread_local GOnce *pending_once;
static thread_local GThreadFunc pending_func;

static gpointer
run_once(gpointer data) {
  GOnce *once = pending_once;
  gpointer result = pending_func(data);
  tsan_release((void *)&once->status);
  return result;
}

gpointer
g_once_impl(GOnce *once, GThreadFunc func, gpointer data) {
  pending_once = once;
  pending_func = func;
  gpointer result = GET_ORIGINAL(g_once_impl)(once, run_once, data);
  tsan_acquire((void *)&once->status);
  return result;
}

static thread_local GDestroyNotify pending_clear;

static void
clear_box(gpointer box) {
  tsan_acquire(box);
  if (pending_clear)
    pending_clear(box);
}

void
g_atomic_rc_box_release_full(gpointer box, GDestroyNotify clear) {
  tsan_release(box);
  pending_clear = clear;
  GET_ORIGINAL(g_atomic_rc_box_release_full)(box, clear_box);
}

gboolean
g_atomic_ref_count_dec(gatomicrefcount *count) {
  tsan_release(count);
  gboolean was_last = GET_ORIGINAL(g_atomic_ref_count_dec)(count);
  tsan_acquire(count);
  return was_last;
}

gboolean
g_atomic_ref_count_compare(gatomicrefcount *count, gint value) {
  gboolean is_equal = GET_ORIGINAL(g_atomic_ref_count_compare)(count, value);
  tsan_acquire(count);
  return is_equal;
}

typedef struct {
  GCallback func;
  gpointer data;
} Closure;

static Closure *
closure_new(GCallback func, gpointer data) {
  Closure *closure = g_memdup2(&(Closure){func, data}, sizeof(Closure));
  tsan_release(closure);
  return closure;
}

static void
run_pooled(gpointer item, gpointer data) {
  tsan_acquire(item);
  ((GFunc)((Closure *)data)->func)(item, ((Closure *)data)->data);
}

GThreadPool *
g_thread_pool_new(GFunc func, gpointer data, gint threads, gboolean is_exclusive, GError **error) {
  return GET_ORIGINAL(g_thread_pool_new)(run_pooled, closure_new(G_CALLBACK(func), data), threads,
                                         is_exclusive, error);
}

gboolean
g_thread_pool_push(GThreadPool *pool, gpointer item, GError **error) {
  tsan_release(item);
  return GET_ORIGINAL(g_thread_pool_push)(pool, item, error);
}

static gboolean
run_idle(gpointer data) {
  tsan_acquire(data);
  return ((GSourceFunc)(void (*)(void))((Closure *)data)->func)(((Closure *)data)->data);
}

/* Only without `clear`, as our own workers call it. */
guint
g_idle_add_full(gint priority, GSourceFunc func, gpointer data, GDestroyNotify clear) {
  return clear ? GET_ORIGINAL(g_idle_add_full)(priority, func, data, clear)
               : GET_ORIGINAL(g_idle_add_full)(priority, run_idle,
                                               closure_new(G_CALLBACK(func), data), g_free);
}

/* A task's callback starts by asking for its data. */
gpointer
g_task_get_task_data(GTask *task) {
  tsan_acquire(task);
  return GET_ORIGINAL(g_task_get_task_data)(task);
}

void
g_task_return_boolean(GTask *task, gboolean result) {
  tsan_release(task);
  tsan_release(GET_ORIGINAL(g_task_get_task_data)(task));
  GET_ORIGINAL(g_task_return_boolean)(task, result);
}

void
g_task_return_pointer(GTask *task, gpointer result, GDestroyNotify clear) {
  tsan_release(task);
  GET_ORIGINAL(g_task_return_pointer)(task, result, clear);
}

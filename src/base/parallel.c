/* Uses a GThreadPool rather than OpenMP, whose threads busy-wait while the editor is idle. */
#include "base/parallel.h"

#include <glib.h>
#include <sys/resource.h>
#include <unistd.h>

constexpr int MAX_THREAD_COUNT = 256;
constexpr int SAMPLES_PER_CHUNK = 16384;
constexpr int MIN_ROWS_PER_CHUNK = 8;
constexpr int NICENESS_INCREMENT = 6;

typedef struct {
  MhChunkFunc func;
  void *user_data;
  int item_count, chunk_size;
  int next_item;       /* Atomic. */
  int completed_count; /* Guarded by `mutex`. */
  GMutex mutex;
  GCond completed_cond;
} ParallelLoop;

static int thread_count;    /* Atomic; 0 until first used. */
static int is_low_priority; /* Atomic. */

/* On Linux, niceness is per thread, and the process ID identifies the main thread. */
void
mh_parallel_lower_priority(void) {
  g_atomic_int_set(&is_low_priority, true);
  (void)setpriority(PRIO_PROCESS, 0,
                    getpriority(PRIO_PROCESS, (id_t)getpid()) + NICENESS_INCREMENT);
}

static void
clear_loop(gpointer data) {
  ParallelLoop *loop = data;
  g_mutex_clear(&loop->mutex);
  g_cond_clear(&loop->completed_cond);
}

static void
process_chunks(ParallelLoop *loop) {
  int completed_count = 0;
  for (int first;
       (first = g_atomic_int_add(&loop->next_item, loop->chunk_size)) < loop->item_count;) {
    int end = MIN(first + loop->chunk_size, loop->item_count);
    loop->func(first, end, loop->user_data);
    completed_count += end - first;
  }
  g_mutex_lock(&loop->mutex);
  loop->completed_count += completed_count;
  g_cond_signal(&loop->completed_cond);
  g_mutex_unlock(&loop->mutex);
}

static void
run_worker(gpointer loop, gpointer) {
  if (g_atomic_int_get(&is_low_priority))
    mh_parallel_lower_priority();
  process_chunks(loop);
  g_atomic_rc_box_release_full(loop, clear_loop);
}

static gpointer
create_pool(gpointer) {
  return g_thread_pool_new(run_worker, nullptr, MAX_THREAD_COUNT, false, nullptr);
}

void
mh_parallel_set_thread_count(int count) {
  g_atomic_int_set(&thread_count, CLAMP(count, 1, MAX_THREAD_COUNT));
}

int
mh_parallel_get_thread_count(void) {
  if (g_atomic_int_get(&thread_count) == 0) {
    const char *requested = g_getenv("MOLEHILL_THREADS");
    mh_parallel_set_thread_count(requested ? (int)g_ascii_strtoll(requested, nullptr, 10)
                                           : (int)g_get_num_processors());
  }
  return g_atomic_int_get(&thread_count);
}

void
mh_parallel_for(int item_count, int chunk_size, MhChunkFunc func, void *user_data) {
  static GOnce pool = G_ONCE_INIT;
  int worker_count =
      MIN(mh_parallel_get_thread_count(), (item_count + chunk_size - 1) / chunk_size) - 1;

  /* Reference-counted, because a worker may wake after this call has returned. */
  ParallelLoop *loop = g_atomic_rc_box_new(ParallelLoop);
  *loop = (ParallelLoop){
      .func = func, .user_data = user_data, .item_count = item_count, .chunk_size = chunk_size};
  g_mutex_init(&loop->mutex);
  g_cond_init(&loop->completed_cond);
  for (int i = 0; i < worker_count; i++)
    g_thread_pool_push(g_once(&pool, create_pool, nullptr), g_atomic_rc_box_acquire(loop), nullptr);

  process_chunks(loop);
  g_mutex_lock(&loop->mutex);
  while (loop->completed_count < item_count)
    g_cond_wait(&loop->completed_cond, &loop->mutex);
  g_mutex_unlock(&loop->mutex);
  g_atomic_rc_box_release_full(loop, clear_loop);
}

void
mh_parallel_for_rows(int row_count, int column_count, MhChunkFunc func, void *user_data) {
  mh_parallel_for(row_count, MAX(SAMPLES_PER_CHUNK / MAX(column_count, 1), MIN_ROWS_PER_CHUNK),
                  func, user_data);
}

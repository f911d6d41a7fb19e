#include "base/parallel.h"
#include "base/pipeline-sync.h"
#include "support/support.h"

constexpr int ITEM_COUNT = 200;
constexpr int STAGE_COUNT = 5;

typedef struct {
  MhPipelineSync *sync;
  int completed_counts[STAGE_COUNT]; /* Not atomic: `sync` must order the accesses. */
} PipelineTaskData;

static void
run_item(int item, int, void *user_data) {
  PipelineTaskData *task = user_data;
  for (int stage = 1; stage <= STAGE_COUNT; stage++) {
    mh_pipeline_sync_wait_for_stage(task->sync, item - 1, stage);
    g_assert_cmpint(task->completed_counts[stage - 1], ==, item);
    g_usleep(1); /* Lets a later item overtake this one if its wait returns early. */
    task->completed_counts[stage - 1]++;
    mh_pipeline_sync_complete_stage(task->sync, item, stage);
  }
}

static void
test_items_complete_each_stage_in_order(void) {
  for (int thread_count = 1; thread_count <= 4; thread_count *= 2) {
    g_autoptr(MhPipelineSync) sync = mh_pipeline_sync_new(ITEM_COUNT);
    PipelineTaskData task = {.sync = sync};
    mh_parallel_set_thread_count(thread_count);
    mh_parallel_for(ITEM_COUNT, 1, run_item, &task);
    g_assert_cmpint(task.completed_counts[STAGE_COUNT - 1], ==, ITEM_COUNT);
  }
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/pipeline-sync/items-complete-each-stage-in-order",
                  test_items_complete_each_stage_in_order);
  return test_run_all();
}

#include "base/pipeline-sync.h"

struct MhPipelineSync {
  GMutex mutex;
  GCond stage_completed;
  int *completed_stages;
};

MhPipelineSync *
mh_pipeline_sync_new(int item_count) {
  MhPipelineSync *sync = g_new(MhPipelineSync, 1);
  g_mutex_init(&sync->mutex);
  g_cond_init(&sync->stage_completed);
  sync->completed_stages = g_new0(int, item_count);
  return sync;
}

void
mh_pipeline_sync_free(MhPipelineSync *sync) {
  g_mutex_clear(&sync->mutex);
  g_cond_clear(&sync->stage_completed);
  g_free(sync->completed_stages);
  g_free(sync);
}

void
mh_pipeline_sync_complete_stage(MhPipelineSync *sync, int item, int stage) {
  g_mutex_lock(&sync->mutex);
  sync->completed_stages[item] = stage;
  g_cond_broadcast(&sync->stage_completed);
  g_mutex_unlock(&sync->mutex);
}

void
mh_pipeline_sync_wait_for_stage(MhPipelineSync *sync, int item, int stage) {
  g_mutex_lock(&sync->mutex);
  while (item >= 0 && sync->completed_stages[item] < stage)
    g_cond_wait(&sync->stage_completed, &sync->mutex);
  g_mutex_unlock(&sync->mutex);
}

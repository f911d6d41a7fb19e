/* Lets an item of mh_parallel_for(), with a chunk size of 1, wait for a stage of an earlier item.
 * Items start in order, so the earlier item is running or complete and the wait cannot deadlock. */
#pragma once

#include <glib.h>

typedef struct MhPipelineSync MhPipelineSync;

/* Each item starts with stage 0 complete. */
MhPipelineSync *mh_pipeline_sync_new(int item_count);
void mh_pipeline_sync_free(MhPipelineSync *sync);

/* Records that `item` has completed every stage up to and including `stage`. */
void mh_pipeline_sync_complete_stage(MhPipelineSync *sync, int item, int stage);

/* Blocks until `item` has completed `stage`. Returns immediately if `item` is negative. */
void mh_pipeline_sync_wait_for_stage(MhPipelineSync *sync, int item, int stage);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhPipelineSync, mh_pipeline_sync_free)

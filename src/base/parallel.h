/* Parallel loops on a shared thread pool. */
#pragma once

/* Processes the items in [first, end). */
typedef void (*MhChunkFunc)(int first, int end, void *user_data);

/* Distributes `item_count` items over the threads in chunks of `chunk_size`, and returns when all
 * are complete. Chunks do not depend on the thread count. Calls may nest, from any thread. */
void mh_parallel_for(int item_count, int chunk_size, MhChunkFunc func, void *user_data);

/* mh_parallel_for() over the rows of a raster, in chunks that outweigh waking a thread. */
void mh_parallel_for_rows(int row_count, int column_count, MhChunkFunc func, void *user_data);

/* Permanently lowers the priority of the calling thread and of all pool threads, so that the main
 * thread stays responsive under load. An unprivileged process cannot raise it again. */
void mh_parallel_lower_priority(void);

/* The default is $MOLEHILL_THREADS, or else the processor count. */
void mh_parallel_set_thread_count(int count);
int mh_parallel_get_thread_count(void);

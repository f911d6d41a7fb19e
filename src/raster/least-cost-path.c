#include "raster/least-cost-path.h"

#include "base/min-heap.h"

/* Steps 1 to 9 number a 3x3 neighbourhood in row-major order, so step 5 has no offset. */
enum { STEP_UNVISITED = 0, STEP_FIRST = 1, STEP_START = 5, STEP_LAST = 9 };

typedef struct {
  int column_count;
  MhGridWindow window;
  guint8 *steps; /* For each sample of `window`, the step by which it was reached. */
} PathSearch;

static int
get_column_offset(int step) {
  return (step - STEP_FIRST) % 3 - 1;
}

static int
get_row_offset(int step) {
  return (step - STEP_FIRST) / 3 - 1;
}

/* Returns nullptr outside the window. */
static guint8 *
find_step(const PathSearch *search, int column, int row) {
  MhGridWindow window = search->window;
  if (column < window.column || column >= window.end_column || row < window.row ||
      row >= window.end_row)
    return nullptr;
  return search->steps + (size_t)(row - window.row) * (size_t)(window.end_column - window.column) +
         (column - window.column);
}

static void
reconstruct_path(const PathSearch *search, int goal_index, GArray *path) {
  for (int index = goal_index, step = STEP_UNVISITED; step != STEP_START;
       index -= get_row_offset(step) * search->column_count + get_column_offset(step)) {
    g_array_append_val(path, index);
    step = *find_step(search, index % search->column_count, index / search->column_count);
  }
  int *indices = (int *)path->data;
  for (guint front = 0, back = path->len - 1; front < back; front++, back--) {
    int swapped = indices[front];
    indices[front] = indices[back];
    indices[back] = swapped;
  }
}

GArray *
mh_find_least_cost_path(const MhGridGeometry *geometry, MhGridWindow window, int start_index,
                        MhPathCostFunc cost_func, void *user_data) {
  GArray *path = g_array_new(false, false, sizeof(int));
  int column_count = geometry->column_count;
  MhGridGeometry window_geometry = mh_grid_geometry_crop(geometry, window);
  g_autofree guint8 *steps = g_malloc0(mh_grid_geometry_count_samples(&window_geometry));
  PathSearch search = {column_count, window, steps};
  guint8 *start_step = find_step(&search, start_index % column_count, start_index / column_count);
  if (!start_step)
    return path;

  g_auto(MhMinHeap) frontier = {};
  *start_step = STEP_START;
  mh_min_heap_push(&frontier, cost_func(start_index, user_data), start_index);
  while (frontier.count > 0) {
    MhMinHeapEntry current = mh_min_heap_pop(&frontier);
    if (current.priority == MH_PATH_COST_GOAL) {
      reconstruct_path(&search, current.index, path);
      break;
    }
    for (int step = STEP_FIRST; step <= STEP_LAST; step++) {
      int column = current.index % column_count + get_column_offset(step);
      int row = current.index / column_count + get_row_offset(step);
      guint8 *neighbour_step = find_step(&search, column, row);
      if (!neighbour_step || *neighbour_step != STEP_UNVISITED)
        continue;
      *neighbour_step = (guint8)step;
      float cost = cost_func(row * column_count + column, user_data);
      if (cost != MH_PATH_COST_IMPASSABLE)
        mh_min_heap_push(&frontier, cost, row * column_count + column);
    }
  }
  return path;
}

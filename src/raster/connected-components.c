#include "raster/connected-components.h"

/* A union-find node. `parent` is an earlier run of the same component, or the run itself. */
typedef struct {
  MhRowRun run;
  int parent;
} RunNode;

MH_INLINE bool
is_in_range(MhRange range, float value) {
  return isnan(range.min) ? isnan(value) : value >= range.min && value <= range.max;
}

static int
find_root(RunNode *nodes, int index) {
  while (nodes[index].parent != index)
    index = nodes[index].parent = nodes[nodes[index].parent].parent;
  return index;
}

/* Unites the runs [current_index, end) of one row with the runs of the previous row that they
 * touch. */
static void
join_rows(RunNode *nodes, int previous_index, int current_index, int end) {
  for (int previous_end = current_index; previous_index < previous_end && current_index < end;) {
    const MhRowRun *upper = &nodes[previous_index].run;
    const MhRowRun *lower = &nodes[current_index].run;
    if (upper->column < lower->end_column && lower->column < upper->end_column) {
      int a = find_root(nodes, previous_index);
      int b = find_root(nodes, current_index);
      nodes[MAX(a, b)].parent = MIN(a, b);
    }
    if (upper->end_column < lower->end_column)
      previous_index++;
    else
      current_index++;
  }
}

static GArray *
build_run_forest(const MhGrid *grid, MhRange range) {
  GArray *nodes = g_array_new(false, false, sizeof(RunNode));
  int column_count = grid->geometry.column_count;
  for (int row = 0, previous_index = 0; row < grid->geometry.row_count; row++) {
    const float *values = mh_grid_get_row(grid, row);
    int current_index = (int)nodes->len;
    for (int column = 0; column < column_count; column++) {
      if (!is_in_range(range, values[column]))
        continue;
      RunNode node = {{row, column}, (int)nodes->len};
      while (column < column_count && is_in_range(range, values[column]))
        column++;
      node.run.end_column = column;
      g_array_append_val(nodes, node);
    }
    join_rows((RunNode *)nodes->data, previous_index, current_index, (int)nodes->len);
    previous_index = current_index;
  }
  return nodes;
}

static void
add_run(MhComponent *component, MhRowRun run) {
  const MhGridWindow *bounds = &component->bounds;
  component->bounds = component->sample_count == 0
                          ? (MhGridWindow){run.column, run.row, run.end_column, run.row + 1}
                          : (MhGridWindow){MIN(bounds->column, run.column), bounds->row,
                                           MAX(bounds->end_column, run.end_column), run.row + 1};
  component->sample_count += (size_t)(run.end_column - run.column);
  component->runs[component->run_count++] = run;
}

MhComponents *
mh_grid_find_components(const MhGrid *grid, MhRange range) {
  g_autoptr(GArray) array = build_run_forest(grid, range);
  RunNode *nodes = (RunNode *)array->data;
  int run_count = (int)array->len;
  MhComponents *components = g_new0(MhComponents, 1);
  /* A parent precedes its children, so one pass replaces each `parent` by a component index. */
  for (int i = 0; i < run_count; i++)
    nodes[i].parent = nodes[i].parent == i ? components->count++ : nodes[nodes[i].parent].parent;

  components->items = g_new0(MhComponent, components->count);
  components->runs = g_new(MhRowRun, run_count);
  for (int i = 0; i < run_count; i++)
    /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): each `parent` is now below `count`. */
    components->items[nodes[i].parent].run_count++;
  for (int i = 0, offset = 0; i < components->count; i++) {
    int capacity = components->items[i].run_count;
    components->items[i] = (MhComponent){.runs = components->runs + offset};
    offset += capacity;
  }
  for (int i = 0; i < run_count; i++)
    add_run(&components->items[nodes[i].parent], nodes[i].run);
  return components;
}

void
mh_components_free(MhComponents *components) {
  g_free(components->items);
  g_free(components->runs);
  g_free(components);
}

bool
mh_component_contains_sample(const MhComponent *component, int column, int row) {
  if (row < component->bounds.row || row >= component->bounds.end_row)
    return false;
  for (const MhRowRun *run = component->runs; run < component->runs + component->run_count; run++)
    if (run->row == row && column >= run->column && column < run->end_column)
      return true;
  return false;
}

int
mh_component_count_boundary_samples(const MhComponent *component, const MhGridGeometry *geometry) {
  int count = 0;
  for (const MhRowRun *run = component->runs; run < component->runs + component->run_count; run++)
    count += run->row == 0 || run->row == geometry->row_count - 1
                 ? run->end_column - run->column
                 : (run->column == 0) + (run->end_column == geometry->column_count);
  return count;
}

void
mh_component_fill_samples(const MhComponent *component, MhGrid *grid, float value) {
  for (const MhRowRun *run = component->runs; run < component->runs + component->run_count; run++)
    for (int column = run->column; column < run->end_column; column++)
      mh_grid_get_row(grid, run->row)[column] = value;
}

/* Run-length connected-component labelling. Memory is proportional to perimeter, not area. */
#pragma once

#include "raster/grid.h"

typedef struct {
  int row, column, end_column;
} MhRowRun;

typedef struct {
  MhGridWindow bounds;
  size_t sample_count;
  MhRowRun *runs; /* In row-major order. */
  int run_count;
} MhComponent;

typedef struct {
  MhComponent *items;
  int count;
  MhRowRun *runs; /* Storage for the runs of all components. */
} MhComponents;

/* Selects the samples that are NaN. */
#define MH_NODATA_RANGE ((MhRange){NAN, NAN})

/* Returns the 4-connected components of the samples in the inclusive `range`. */
MhComponents *mh_grid_find_components(const MhGrid *grid, MhRange range);
void mh_components_free(MhComponents *components);

bool mh_component_contains_sample(const MhComponent *component, int column, int row);

/* Counts the samples of `component` in the first or last row or column of `geometry`. */
int mh_component_count_boundary_samples(const MhComponent *component,
                                        const MhGridGeometry *geometry);

void mh_component_fill_samples(const MhComponent *component, MhGrid *grid, float value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhComponents, mh_components_free)

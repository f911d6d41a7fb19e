/* The climate and geology of a whole map, which vary slowly and so are stored on a coarse grid. */
#pragma once

#include "terrain/climate/climate-site.h"

/* The field's grid is the heights', halved until its longer side has at most this many samples. */
constexpr int MH_MAX_CLIMATE_RESOLUTION = 384;

/* The first MH_CLIMATE_COUNT channels are the weights of each MhClimateKind, which sum to 1. */
typedef enum {
  MH_FIELD_TEMPERATURE = MH_CLIMATE_COUNT, /* Of the zonal climate at sea level; see zonal.h. */
  MH_FIELD_HUMIDITY,                       /* Likewise. */
  MH_FIELD_MEAN_HEIGHT,                    /* In m; the reference surface for concavity. */
  MH_FIELD_SNOW_LINE,                      /* In m. */
  MH_FIELD_TREE_LINE,                      /* In m. */
  MH_FIELD_RUNOFF,                         /* In [0, 1], relative to a humid climate. */
  MH_FIELD_DUNES,                          /* Cover of blown sand, in [0, 1]. */
  MH_FIELD_STRATA,                         /* Visibility of bedding, in [0, 1]. */
  MH_FIELD_CHANNEL_COUNT,
} MhFieldChannel;

typedef struct {
  MhGrid *grid; /* nullptr if the channel is constant. */
  float constant;
} MhScalarField;

typedef struct {
  MhClimateSite site;
  MhClimateParams params; /* Resolved. */
  MhGrid *heights;        /* On the field's grid. */
  MhScalarField channels[MH_FIELD_CHANNEL_COUNT];
} MhClimateField;

/* `site->spec` must outlive the result. `heights` may have any resolution. */
MhClimateField *mh_climate_field_new(const MhClimateSite *site, const MhGrid *heights,
                                     MhClimateParams params);
void mh_climate_field_free(MhClimateField *field);

/* False if MH_FIELD_RUNOFF is certain to be 1 everywhere. */
bool mh_climate_may_limit_runoff(const MhTerrainSpec *spec, MhClimateKind kind);

MH_INLINE bool
mh_scalar_field_is_constant(const MhScalarField *field, float value) {
  return !field->grid && field->constant == value;
}

/* The most positions that are sampled in one batch. */
constexpr int MH_MAX_BATCH_SIZE = 256;

/* Positions in m. */
typedef struct {
  int count;
  const float *x, *y;
  /* If the positions are consecutive samples of one row of a grid; else 0. */
  double cell_size;
  int first_column;
} MhPositionBatch;

/* Returns the positions of the batch of samples that starts at `column`, a multiple of
 * MH_MAX_BATCH_SIZE. `storage` holds their coordinates. */
MhPositionBatch mh_get_row_batch(const MhGridGeometry *geometry, int column, int row,
                                 float storage[2 * MH_MAX_BATCH_SIZE]);

/* Writes one value for each position. */
void mh_scalar_field_sample_batch(const MhScalarField *field, MhPositionBatch batch, float *values);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhClimateField, mh_climate_field_free)

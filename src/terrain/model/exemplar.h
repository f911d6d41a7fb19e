/* A DEM whose character generated terrain takes. */
#pragma once

#include "terrain/model/exemplar-statistics.h"

/* In samples: along each side, and along the longer side. */
constexpr int MH_MIN_EXEMPLAR_SIZE = 64;
constexpr int MH_MAX_EXEMPLAR_SIZE = 1281;

/* Reference-counted and thread-safe. Only the private members change. */
typedef struct {
  MhGrid *heights;        /* In m, without NoData. */
  MhGrid *void_fractions; /* The interpolated fraction of each sample; nullptr if there is none. */
  float sea_level;        /* In m, or MH_NO_SEA_LEVEL. */
  char *source_name;      /* The base name of its file. */
  MhExemplarStatistics statistics;

  /* Private. */
  char *checksum;
  void *cache;
  GDestroyNotify cache_free_func;
} MhExemplar;

/* Adds references to the grids; `void_fractions` may be nullptr. Fails if the terrain is too small,
 * flat, or mostly NoData or sea. */
[[nodiscard]] MhExemplar *mh_exemplar_new(const MhGrid *heights, const MhGrid *void_fractions,
                                          float sea_level, const char *source_name, GError **error);
MhExemplar *mh_exemplar_ref(const MhExemplar *exemplar);
void mh_exemplar_unref(MhExemplar *exemplar);

/* Returns hexadecimal digits that identify the heights, cell size and sea level. */
const char *mh_exemplar_get_checksum(const MhExemplar *exemplar);

/* Returns the data that the synthesis keeps with `exemplar`. The first call creates it. */
void *mh_exemplar_get_cache(const MhExemplar *exemplar, void *(*new_func)(void),
                            GDestroyNotify free_func);

/* Returns the longer side in m. */
MH_INLINE double
mh_exemplar_get_max_extent(const MhExemplar *exemplar) {
  const MhGridGeometry *geometry = &exemplar->heights->geometry;
  return MAX(mh_grid_geometry_get_extent_x(geometry), mh_grid_geometry_get_extent_y(geometry));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhExemplar, mh_exemplar_unref)

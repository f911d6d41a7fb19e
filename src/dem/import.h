/* From a region of a DEM to an overview for the screen, or to the base DEM of a spec. */
#pragma once

#include "base/progress.h"
#include "dem/metadata.h"
#include "terrain/model/spec.h"
#include "terrain/model/surface.h"

/* Reads an overview around a region, or of all the data for nullptr, and detects the sea and any
 * border of NoData. Call it once, before the two below. */
[[nodiscard]] bool mh_dem_analyse(MhDem *dem, const MhDemRegion *around, MhProgress *progress,
                                  GError **error);

/* The maximum resolution of an overview. */
constexpr int MH_DEM_OVERVIEW_SIZE = 1281;

typedef struct {
  MhSurface surface;      /* In the metres of an MhDemRegion. */
  MhGrid *void_fractions; /* The filled fraction of each sample; nullptr if there is none. */
  double void_count, void_fraction; /* In the file's samples, excluding the sea. */
  bool is_estimate;
  MhDemChanges changes;
} MhDemOverview;

/* A region at screen resolution. It subsamples a large file. */
[[nodiscard]] bool mh_dem_read_overview(MhDem *dem, MhDemRegion region, MhDemOverview *overview,
                                        MhProgress *progress, GError **error);
void mh_dem_overview_clear(MhDemOverview *overview);

/* A spec whose base DEM is a region of the data. It has the settings of `previous_spec`, which may
 * be nullptr, and its marks at the same geographic positions. `changes` may be nullptr. */
[[nodiscard]] MhTerrainSpec *mh_dem_import_region(MhDem *dem, MhDemRegion region,
                                                  const MhTerrainSpec *previous_spec,
                                                  MhDemChanges *changes, MhProgress *progress,
                                                  GError **error);

/* The transform that the import applied to the marks: it keeps their geographic position or, if the
 * DEMs do not overlap, their relative position on the map. */
MhMapTransform mh_dem_find_map_transform(const MhDem *dem, const MhTerrainSpec *previous_spec,
                                         const MhTerrainSpec *spec);

/* The relief setting for a DEM whose heights span `range`. */
double mh_estimate_relief(MhRange range, double sea_level);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MhDemOverview, mh_dem_overview_clear)

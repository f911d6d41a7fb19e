/* A DEM of one or more files, opened as one north-up mosaic. */
#pragma once

#include "dem/downsample.h"
#include "dem/import.h"
#include "dem/region.h"

/* Reads little more than headers. Several files make a mosaic. `scale` may be nullptr.
 * The errors of all these functions name the file. */
[[nodiscard]] MhDem *mh_dem_open(const char *const *paths, const MhDemScale *scale,
                                 MhProgress *progress, GError **error);

/* The same, but an ambiguous file opens with its most likely interpretation, for the user to
 * confirm. */
[[nodiscard]] MhDem *mh_dem_open_for_preview(const char *const *paths, const MhDemScale *scale,
                                             MhProgress *progress, GError **error);
MhDem *mh_dem_ref(MhDem *dem);
void mh_dem_unref(MhDem *dem);

const MhDemMetadata *mh_dem_get_metadata(const MhDem *dem);

/* Translated messages on what was guessed in reading the files, apart from their scale. */
const char *const *mh_dem_get_assumptions(const MhDem *dem);

/* Reads every sample. Values with no height range are reported as stored. */
[[nodiscard]] bool mh_dem_compute_statistics(MhDem *dem, MhStatistics *statistics,
                                             MhProgress *progress, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhDem, mh_dem_unref)

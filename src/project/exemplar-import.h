/* From a region of a DEM to an exemplar. Its files are recorded as inputs. */
#pragma once

#include "dem/dataset.h"

/* `dem` must have been analysed. A region of over MH_MAX_EXEMPLAR_SIZE samples is downsampled. */
[[nodiscard]] MhExemplar *mh_exemplar_import_region(MhDem *dem, MhDemRegion region,
                                                    MhProgress *progress, GError **error);

/* The extent of `region` is a ground distance. `region` and `scale` may be nullptr. */
[[nodiscard]] MhExemplar *mh_exemplar_import_file(const char *path, const MhDemRegion *region,
                                                  const MhDemScale *scale, MhProgress *progress,
                                                  GError **error);

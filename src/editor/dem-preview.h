/* A downsampled region of a DEM, as a scene. */
#pragma once

#include "dem/dataset.h"
#include "render/scene/scene.h"

typedef struct {
  MhDem *dem;
  MhDemRegion region;
  MhScene *scene;       /* NoData samples are tinted. */
  char *nodata_summary; /* A translated sentence with their count. */
  MhDemChanges changes;
} MhDemPreview;

/* Opens `paths` and reads the full region. Blocks, so call it on a worker thread. */
[[nodiscard]] bool mh_dem_preview_open_files(MhDemPreview *preview, const char *const *paths,
                                             const MhDemScale *scale, MhProgress *progress,
                                             GError **error);

/* Reads `preview->region` of `preview->dem`, and blocks likewise. The scene takes the colour ramp
 * range of `colour_source` unless that is nullptr. */
[[nodiscard]] bool mh_dem_preview_read_region(MhDemPreview *preview, const MhScene *colour_source,
                                              MhProgress *progress, GError **error);

/* Resamples `region` from the preview's scene without I/O, for feedback during a drag. */
MhScene *mh_dem_preview_crop_scene(const MhDemPreview *preview, MhDemRegion region);

void mh_dem_preview_clear(MhDemPreview *preview);

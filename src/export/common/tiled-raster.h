/* What the heightmap and layer exporters share: the tiled terrain, its preview and layer images. */
#pragma once

#include "export/common/tile-layout.h"
#include "settings/export-layers.h"

/* Initialise with {}. */
typedef struct {
  MhExportJob *job;
  MhTileLayout layout;
  MhTerrain *terrain;
} MhTiledRaster;

/* Computes the layout, generates the terrain and reports the dimensions. */
[[nodiscard]] bool mh_tiled_raster_init(MhTiledRaster *raster, MhExportJob *job, GError **error);
void mh_tiled_raster_clear(MhTiledRaster *raster);

/* Sets the report's preview to `image`, which may have any resolution, with the tile borders. */
void mh_tiled_raster_set_preview(const MhTiledRaster *raster, const MhImage *image,
                                 MhPixelFormat pixel_format);

/* These write each of `layers` (const MhExportLayer *) as PNG tiles. If `is_main_output`, the only
 * layer takes the job's path and is previewed; otherwise the layers get auxiliary paths. Planning
 * returns the peak bytes per sample. */
double mh_tiled_raster_plan_layers(const MhExportJob *job, const MhTileLayout *layout,
                                   const GPtrArray *layers, bool is_main_output,
                                   GPtrArray *output_paths);
[[nodiscard]] bool mh_tiled_raster_write_layers(const MhTiledRaster *raster,
                                                const GPtrArray *layers, bool is_main_output,
                                                GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MhTiledRaster, mh_tiled_raster_clear)

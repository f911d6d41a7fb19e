/* One layer as a PNG, whole or in tiles. */
#include "export/exporters/exporters.h"

#include "export/common/memory-estimate.h"
#include "export/common/tiled-raster.h"

static GPtrArray *
list_layers(const MhExportJob *job) {
  GPtrArray *layers = g_ptr_array_new();
  g_ptr_array_add(layers, (gpointer)&mh_export_get_layers()[job->options->layer]);
  return layers;
}

[[nodiscard]] static bool
plan_layer(MhExportJob *job, GPtrArray *output_paths, GError **error) {
  MhTileLayout layout;
  if (!mh_tile_layout_compute(job, &layout, error))
    return false;
  g_autoptr(GPtrArray) layers = list_layers(job);
  MhMemoryEstimate estimate = {
      .bytes_per_sample = mh_tiled_raster_plan_layers(job, &layout, layers, true, output_paths)};
  return mh_export_job_check_memory(job, estimate, error);
}

[[nodiscard]] static bool
write_layer(MhExportJob *job, GError **error) {
  g_auto(MhTiledRaster) raster = {};
  g_autoptr(GPtrArray) layers = list_layers(job);
  return mh_tiled_raster_init(&raster, job, error) &&
         mh_tiled_raster_write_layers(&raster, layers, true, error);
}

const MhExporter mh_layer_exporter = {.plan = plan_layer, .write = write_layer};

/* The peak memory of an export. The constants are resident sizes, measured at resolutions of 4097
 * and 8193. */
#pragma once

#include "export/common/job.h"

/* Bytes per sample or pixel. */
constexpr double MH_GRID_BYTES = 4; /* a grid or an image */
constexpr double MH_PNG_BYTES = 2;
constexpr double MH_SCENE_BYTES = 9;
constexpr double MH_TEXTURE_SCENE_BYTES = 7; /* a scene without shadows */

/* Excludes the terrain. */
typedef struct {
  double bytes_per_sample;
  double fixed_bytes;
} MhMemoryEstimate;

/* Per sample: what a scene needs in addition if the climate may dry its rivers. */
double mh_export_job_estimate_river_bytes(const MhExportJob *job);

/* Adds the terrain that has yet to be generated to `estimate`. */
[[nodiscard]] bool mh_export_job_check_memory(const MhExportJob *job, MhMemoryEstimate estimate,
                                              GError **error);

/* MhExporter.plan for a single file that is made from a scene. */
[[nodiscard]] bool mh_export_plan_scene(MhExportJob *job, GPtrArray *output_paths, GError **error);

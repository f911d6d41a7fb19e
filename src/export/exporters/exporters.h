/* Each exporter is defined in the file of its name, and used by rows of export/format-table.c. */
#pragma once

#include "export/common/job.h"

extern const MhExporter mh_heightmap_exporter;
extern const MhExporter mh_layer_exporter;
extern const MhExporter mh_tree_list_exporter;
extern const MhExporter mh_model_exporter;
extern const MhExporter mh_print_exporter;
extern const MhExporter mh_image_exporter;
extern const MhExporter mh_vector_map_exporter;
extern const MhExporter mh_atari_image_exporter;
extern const MhExporter mh_cad3d_exporter;
extern const MhExporter mh_voxel_map_exporter;

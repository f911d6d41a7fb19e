/* The files from which a project was made. It stores their data but not their paths, so the paths
 * are kept in the user's state, under a key derived from the data. */
#pragma once

#include "terrain/model/base-dem.h"
#include "terrain/model/exemplar.h"

/* Call after reading a mask or reference image. `png` is the form that the project stores. */
void mh_input_files_record_image(GBytes *png, const char *path);

/* Call these after importing a DEM, with every file that was opened. */
void mh_input_files_record_base_dem(const MhBaseDem *base_dem, const char *const *paths);
void mh_input_files_record_exemplar(const MhExemplar *exemplar, const char *const *paths);

/* Return the recorded absolute paths, or an empty array. */
GStrv mh_input_files_dup_image_paths(GBytes *png);
GStrv mh_input_files_dup_base_dem_paths(const MhBaseDem *base_dem);
GStrv mh_input_files_dup_exemplar_paths(const MhExemplar *exemplar);
GStrv mh_input_files_dup_all_paths(void); /* of every project */

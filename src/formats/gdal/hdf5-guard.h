/* A netCDF-4 file is HDF5, whose links and data may lie in any other file. */
#pragma once

#include <glib.h>

/* Returns false for a file that is not HDF5. */
bool mh_hdf5_has_external_references(const char *path);

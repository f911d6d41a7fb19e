/* Opening and reading a GDAL data set inside the sandbox. */
#pragma once

#include "formats/source/raster-source.h"

#include <gdal.h>

void mh_gdal_register_drivers(void);
[[nodiscard]] MhRasterSource *mh_gdal_open(const char *path, GBytes *contents,
                                           const MhReadOptions *options, GError **error);

/* Sets `error` to `summary` followed by GDAL's last message. */
void mh_gdal_set_failure(GError **error, const char *summary);

/* Detects a file's format and opens it with that format's reader. */
#pragma once

#include "base/progress.h"
#include "formats/source/raster-source.h"

[[nodiscard]] MhRasterSource *mh_open_raster_file(const char *path, const MhReadOptions *options,
                                                  MhProgress *progress, GError **error);

/* Translated text for lengths, positions and dates. Lengths are given in metres. */
#pragma once

#include "render/scene/scene.h"

/* For example "29.7 × 29.7 km". */
char *mh_format_extent(double extent_x, double extent_y);

/* The map position and its height, or "" if `scene` is nullptr or `x` is NaN. */
char *mh_format_position(const MhScene *scene, double x, double y);

/* `longitude` and `latitude`, in degrees, and the height at (x, y). */
char *mh_format_geographic_position(const MhScene *scene, double x, double y, double longitude,
                                    double latitude);

/* For example "500 m" or "12.4 km". */
char *mh_format_distance(double metres);

/* The modification time of `path` in local time, or nullptr if the file does not exist. */
char *mh_format_modification_time(const char *path);

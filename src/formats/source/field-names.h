/* What the name of a band, channel, variable or table column says about its contents. */
#pragma once

#include "formats/source/raster-source.h"

/* From MH_FIELD_AUXILIARY on, each is more likely to hold the heights than the one before. */
typedef enum {
  MH_FIELD_X,
  MH_FIELD_Y,
  MH_FIELD_AUXILIARY, /* An index, a mask, an uncertainty or the like. */
  MH_FIELD_UNKNOWN,
  MH_FIELD_DEPTH,
  MH_FIELD_VALUE, /* A generic name, such as "value" or "band1". */
  MH_FIELD_HEIGHT,
} MhFieldRole;

MhFieldRole mh_get_field_role(const char *name);

/* Metres per unit for a name such as "Elevation (ft)" or "z_cm"; NaN if it has no unit. */
double mh_get_field_unit(const char *name);

/* Whether the name says longitude or latitude. */
bool mh_is_geographic_field(const char *name);

/* Whether the name says degrees west or south, as "Longitude (W)" does. */
bool mh_is_reversed_field(const char *name);

/* The index of the field that holds the heights: `band` - 1 if `band` is above 0, and otherwise the
 * likeliest by its name. Records in `raster` the assumption or the ambiguity. `names` ends with
 * nullptr and is not empty. */
int mh_select_height_field(const char *const *names, int band, MhRasterSource *raster);

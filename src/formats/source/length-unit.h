#pragma once

/* Metres per unit, for a name such as "m", "US survey foot" or "centimetres". NaN if `name` is
 * nullptr or names no length. */
double mh_parse_length_unit(const char *name);

/* The WKT of a CRS with no geographic position, or nullptr if `metres_per_unit` is NaN. */
char *mh_dup_local_crs(double metres_per_unit);

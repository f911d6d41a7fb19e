/* Numbers for text files: fast, and with a decimal point in any locale. */
#pragma once

#include <glib.h>

/* Appends `prefix`, then the number with at most `decimal_count` decimal places, from 0 to 9. */
void mh_string_append_number(GString *text, const char *prefix, double number, int decimal_count);

/* The number of decimal places that resolves a thousandth of `step`. */
int mh_compute_decimal_count(double step);

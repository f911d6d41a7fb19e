#include "base/number-format.h"

#include <math.h>

/* A mesh has millions of these, and g_ascii_formatd() would take most of its time. */
void
mh_string_append_number(GString *text, const char *prefix, double number, int decimal_count) {
  static const double POWERS[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
  long long units = llround(fabs(number) * POWERS[decimal_count]);
  bool is_negative = number < 0 && units > 0;
  for (; decimal_count > 0 && units % 10 == 0; decimal_count--)
    units /= 10;
  char digits[32];
  char *first = digits + sizeof digits;
  for (int exponent = -decimal_count; exponent <= 0 || units > 0; exponent++, units /= 10) {
    if (exponent == 0 && decimal_count > 0)
      *--first = '.';
    *--first = (char)('0' + units % 10);
  }
  if (is_negative)
    *--first = '-';
  g_string_append_len(g_string_append(text, prefix), first, digits + sizeof digits - first);
}

int
mh_compute_decimal_count(double step) {
  return (int)CLAMP(ceil(3 - log10(step)), 0, 9);
}

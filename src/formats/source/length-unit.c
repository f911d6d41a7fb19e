#include "formats/source/length-unit.h"

#include <glib.h>
#include <math.h>

double
mh_parse_length_unit(const char *name) {
  static const struct {
    const char *pattern;
    double metres;
  } UNITS[] = {
      {"(foot|feet|ft).?us\\b|\\bus.?(survey.?)?(foot|feet|ft)", 1200.0 / 3937},
      {"foot|feet|^ft\\b", 0.3048},
      /* The sharp s is in UTF-8 or Latin-1. */
      {"(?<![a-z])(fu(ss|\\xC3\\x9F|\\xDF)|pieds?|pies)(?![a-z])", 0.3048},
      {"^km\\b|kilomet", 1000},
      {"^dm\\b|de[cz]imet", 0.1},
      {"^cm\\b|[cz]entimet", 0.01},
      {"^mm\\b|millimet", 0.001},
      {"fathom", 1.8288},
      {"^m\\b|\\bmet(re|er)", 1},
  };
  for (size_t i = 0; name && *name && i < G_N_ELEMENTS(UNITS); i++)
    if (g_regex_match_simple(UNITS[i].pattern, name, G_REGEX_CASELESS | G_REGEX_RAW, 0))
      return UNITS[i].metres;
  return NAN;
}

char *
mh_dup_local_crs(double metres_per_unit) {
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_dtostr(number, sizeof number, metres_per_unit);
  return isnan(metres_per_unit) ? nullptr
                                : g_strdup_printf("LOCAL_CS[\"Map\",UNIT[\"unit\",%s]]", number);
}

#include "formats/source/field-names.h"

#include "base/i18n.h"
#include "formats/source/length-unit.h"

/* Names are bytes in any encoding, so a letter outside ASCII is one or two of them. */
#define ACCENTED "[\\x80-\\xFF]{1,2}"
#define TOKEN(alternatives) "(?<![a-z\\x80-\\xFF])(" alternatives ")(?![a-z\\x80-\\xFF])"
/* A single letter counts only if no more than a unit follows it. */
#define LETTER(letters) "^[" letters "]\\s*([(\\[_].*)?$"

static bool
matches_pattern(const char *pattern, const char *name) {
  return g_regex_match_simple(pattern, name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* Inserts a space before the unit in a name such as "ElevFt" or "DEPTHM". */
static char *
separate_unit(const char *name) {
  g_autoptr(GRegex) regex = g_regex_new(
      "(elev|elevation|height|alt|altitude|depth|sounding|\\bz)(ft|feet|[cm]?m|met(er|re)s)(?![a-z])",
      G_REGEX_CASELESS | G_REGEX_RAW, 0, nullptr);
  return g_regex_replace(regex, name, -1, 0, "\\1 \\2", 0, nullptr);
}

MhFieldRole
mh_get_field_role(const char *name) {
  static const struct {
    MhFieldRole role;
    const char *pattern;
  } RULES[] = {
      {MH_FIELD_AUXILIARY,
       "^\\W*$|^(a|no|nr)\\W*$|" TOKEN(
           "(object|point|f)?id|index|unnamed|row|col(umn)?|alpha|mask|count|err(or)?|std(ev)?|uncertainty|accuracy|quality|bnds|bounds")},
      {MH_FIELD_X,
       LETTER("e") "|" TOKEN(
           "x|xcoord|lon|lng|long|longitud[a-z]*|east|easting|est|ost|ostwert|rechtswert|l(ae|" ACCENTED
           ")nge(ngrad)?")},
      {MH_FIELD_Y,
       LETTER("n") "|" TOKEN(
           "y|ycoord|lat|latitud[a-z]*|north|northing|nord|nordwert|hochwert|breite(ngrad)?")},
      {MH_FIELD_HEIGHT,
       LETTER("h") "|height|elev|" TOKEN(
           "z|zcoord|alt|alti[a-z]*|altura|topo[a-z]*|oro[a-z]*|d[egst]m|mnt|cota|quota|hoogte|h(oe|" ACCENTED
           ")he|" ACCENTED "l" ACCENTED "vation")},
      {MH_FIELD_VALUE, TOKEN("value|valeur|wert|band|rastervalu|grid_?code|displacement")},
      {MH_FIELD_DEPTH, TOKEN("depths?|soundings?|tiefe|profondeur|profundidad")},
  };
  g_autofree char *separated = separate_unit(name);
  for (size_t i = 0; i < G_N_ELEMENTS(RULES); i++)
    if (matches_pattern(RULES[i].pattern, separated))
      return RULES[i].role;
  return MH_FIELD_UNKNOWN;
}

double
mh_get_field_unit(const char *name) {
  g_autofree char *separated = separate_unit(name);
  g_auto(GStrv) tokens = g_regex_split_simple("[^A-Za-z]+", separated, G_REGEX_RAW, 0);
  double unit = mh_parse_length_unit(name);
  for (char **token = tokens; *token; token++)
    unit = mh_value_or(unit, mh_parse_length_unit(*token));
  return unit;
}

bool
mh_is_geographic_field(const char *name) {
  return matches_pattern(TOKEN("lon|lng|long|lat|l(ong|at)itud[a-z]*|[^ ]*grad"), name);
}

bool
mh_is_reversed_field(const char *name) {
  return mh_is_geographic_field(name) &&
         matches_pattern("[(\\[_ ](deg[a-z]*|" ACCENTED ")?(w|west|s|south)[)\\]]?$", name);
}

int
mh_select_height_field(const char *const *names, int band, MhRasterSource *raster) {
  constexpr int MAX_LISTED_COUNT = 12;
  raster->relevant_options.band = true;
  if (band > 0)
    return band - 1;
  int best_index = 0;
  int tie_count = 0;
  MhFieldRole best_role = MH_FIELD_X;
  g_autoptr(GString) listing = g_string_new(nullptr);
  for (int i = 0; names[i]; i++) {
    MhFieldRole role = mh_get_field_role(names[i]);
    if (i == 0 || role > best_role) {
      best_index = i;
      best_role = role;
      tie_count = 0;
      g_string_truncate(listing, 0);
    }
    if (role == best_role && tie_count++ < MAX_LISTED_COUNT)
      g_string_append_printf(listing, "%s%d “%.40s”", listing->len ? ", " : "", i + 1, names[i]);
  }
  raster->selected_field = best_index + 1;
  if (tie_count > 1)
    mh_raster_set_ambiguity(raster, "--band N", _("the heights could be in any of these: %s"),
                            listing->str);
  else if (names[1])
    mh_raster_add_assumption(raster, _("taking the heights from “%.40s”"), names[best_index]);
  return best_index;
}

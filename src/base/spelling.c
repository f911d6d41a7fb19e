#include "base/spelling.h"

#include <glib.h>

static const struct {
  const char *american, *british;
} SPELLINGS[] = {{"color", "colour"}, {"gray", "grey"}, {"meter", "metre"}, {"center", "centre"}};

bool
mh_spelling_matches(const char *british_name, const char *input) {
  while (*british_name || *input) {
    size_t i = 0;
    while (i < G_N_ELEMENTS(SPELLINGS) && !(g_str_has_prefix(input, SPELLINGS[i].american) &&
                                            g_str_has_prefix(british_name, SPELLINGS[i].british)))
      i++;
    if (i < G_N_ELEMENTS(SPELLINGS)) {
      input += strlen(SPELLINGS[i].american);
      british_name += strlen(SPELLINGS[i].british);
    } else if (*input++ != *british_name++) {
      return false;
    }
  }
  return true;
}

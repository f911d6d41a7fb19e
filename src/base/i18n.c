#include "base/i18n.h"

#include "base/data-path.h"

#include <locale.h>

void
mh_i18n_init(void) {
  (void)setlocale(LC_ALL, "");
  g_autofree char *directory = mh_dup_data_path("locale");
  bindtextdomain(GETTEXT_PACKAGE, directory);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}

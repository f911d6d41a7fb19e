#pragma once

#include "config.h"

#include <glib/gi18n.h>

/* Sets the locale and the text domain. Call it first in main(). */
void mh_i18n_init(void);

#pragma once

#include <gio/gio.h>

/* Returns the settings that persist between runs. Main thread only. */
GSettings *mh_get_preferences(void);

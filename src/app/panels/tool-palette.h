#pragma once

#include <gtk/gtk.h>

/* Returns a grid with a button for each row of the tool table. The buttons activate win.tool. */
GtkWidget *mh_tool_palette_new(void);

/* This application's entries in the desktop's list of recent files. */
#pragma once

#include <gio/gio.h>

void mh_recent_files_add(const char *path);

/* Returns the files that still exist, most recent first. */
GStrv mh_recent_files_dup_paths(void);

/* Replaces the items of `menu` with a "win.open-path" item for each of the most recent files. It
 * tests each file, which may be slow, so call it only when the menu opens. */
void mh_recent_files_fill_menu(GMenu *menu);

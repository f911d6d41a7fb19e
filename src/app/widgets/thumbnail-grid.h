/* A grid of terrain thumbnails, of which one is selected. They are generated on a worker thread.
 *
 * Signals: "selected", and "activated" for a double click or Enter. CSS node: thumbnailgrid. */
#pragma once

#include "project/project.h"

#include <adwaita.h>

#define MH_TYPE_THUMBNAIL_GRID (mh_thumbnail_grid_get_type())
G_DECLARE_FINAL_TYPE(MhThumbnailGrid, mh_thumbnail_grid, MH, THUMBNAIL_GRID, AdwBin)

/* `width` and `height` are those of a thumbnail, in pixels. It shows the top view unless
 * `is_isometric`. */
MhThumbnailGrid *mh_thumbnail_grid_new(int item_count, int width, int height, bool is_isometric);

/* The default is 3. */
void mh_thumbnail_grid_set_column_count(MhThumbnailGrid *self, int column_count);

void mh_thumbnail_grid_set_item(MhThumbnailGrid *self, int index, const char *label,
                                const MhProject *project);
int mh_thumbnail_grid_get_selected_index(MhThumbnailGrid *self);

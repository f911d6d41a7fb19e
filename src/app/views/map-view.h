/* Shows a scene from above or, with the "isometric" property, as a block. It renders on a worker
 * thread, and handles panning and zooming.
 *
 * Signals: "pointer-moved" (map x and y in metres; NaN outside the map); "rotation-changed" (the
 * requested rotation in degrees); "viewport-changed" (panned or zoomed). CSS node: mapview. */
#pragma once

#include "app/views/view-tool.h"

#define MH_TYPE_MAP_VIEW (mh_map_view_get_type())
G_DECLARE_FINAL_TYPE(MhMapView, mh_map_view, MH, MAP_VIEW, GtkWidget)

void mh_map_view_set_scene(MhMapView *self, const MhScene *scene);
void mh_map_view_set_viewpoint(MhMapView *self, const MhViewpoint *viewpoint);

/* Sets a higher-resolution scene of the region whose origin is at (`x`, `y`) metres, or nullptr.
 * The top view renders it while it covers the visible part of the map. */
void mh_map_view_set_detail_scene(MhMapView *self, const MhScene *detail_scene, double x, double y);

/* Replaces the default zoom limit by a minimum pixel size in metres. */
void mh_map_view_set_min_pixel_size(MhMapView *self, double pixel_size);

/* Converts map metres to widget pixels, in place. The view must have a scene. */
void mh_map_view_project_point(MhMapView *self, double *x, double *y);

/* Returns the map position under the widget pixel (`x`, `y`). */
MhPointerState mh_map_view_unproject_point(MhMapView *self, double x, double y);

/* Borrows `tool` and `data`. */
void mh_map_view_set_tool(MhMapView *self, const MhViewTool *tool, void *data);
void mh_map_view_set_decorations_visible(MhMapView *self, bool is_visible);

/* Call after the scene has been modified in place. */
void mh_map_view_queue_render(MhMapView *self);

/* Returns whether any frame has been rendered. */
bool mh_map_view_has_frame(MhMapView *self);

/* Returns whether a render is running or scheduled. */
bool mh_map_view_is_busy(MhMapView *self);

/* Zooms about the centre of the view. */
void mh_map_view_zoom_by(MhMapView *self, double factor);
void mh_map_view_zoom_to_fit(MhMapView *self);

/* Emits "pointer-moved" again if the pointer is in the view. Call after the terrain has changed. */
void mh_map_view_refresh_pointer(MhMapView *self);

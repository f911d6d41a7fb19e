/* Shows the terrain through the project's camera, with orbit and fly controls. It renders with
 * OpenGL, or by ray casting where that is unavailable. */
#pragma once

#include "editor/document.h"

#include <adwaita.h>

#define MH_TYPE_PERSPECTIVE_VIEW (mh_perspective_view_get_type())
G_DECLARE_FINAL_TYPE(MhPerspectiveView, mh_perspective_view, MH, PERSPECTIVE_VIEW, AdwBin)

void mh_perspective_view_bind_document(MhPerspectiveView *self, MhDocument *document);

/* Returns the triangle count of the last OpenGL frame, or 0 if there has been none. */
int mh_perspective_view_get_triangle_count(MhPerspectiveView *self);

/* Returns whether the camera or mesh is animating, or a render is running or scheduled. */
bool mh_perspective_view_is_busy(MhPerspectiveView *self);

/* Control points for reshaping the centre line of a mark. */
#pragma once

#include "terrain/model/mark.h"

/* Returns MhMarkPoint, evenly spaced along the centre line; none for a single point. */
GArray *mh_mark_dup_handles(const MhMark *mark);

/* Returns a copy with one handle moved by an offset in m, which fades out at the adjacent handles.
 */
MhMark *mh_mark_move_handle(const MhMark *mark, int handle_index, double offset_x, double offset_y);

/* Incision of the first, deep valleys of the eroded method. */
#pragma once

#include "terrain/stages/stage.h"

/* Stage: incises valleys in proportion to the height above base level. */
void mh_incise_base_terrain(const MhStageInput *input);

/* Replaces `window` of `heights` by `shaped`, incised in proportion to the change that `feature`
 * has made. */
void mh_incise_feature(const MhBuildContext *context, const MhFeature *feature,
                       const MhGrid *shaped, MhGrid *heights, MhGridWindow window);

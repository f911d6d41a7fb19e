/* The table that defines which stages run at which levels, and in what order. */
#pragma once

#include "terrain/stages/stage.h"

/* The points in the generation of a level at which stages run. */
typedef enum {
  /* On the initial noise of MH_FIRST_LEVEL, unless there is a base DEM. */
  MH_STAGE_PASS_INITIAL,
  /* After each refinement, before the base DEM and marks are applied. `heights` may be any window
   * of the level, so a stage must depend only on map position, not on position in the grid. */
  MH_STAGE_PASS_LOCAL,
  /* On the whole map after depression breaching, with a flow graph. It runs from MH_BASE_LEVEL on,
   * and only if mh_build_context_generates_valleys(). A stage at a finer level adds breaching
   * there. */
  MH_STAGE_PASS_DRAINAGE,
} MhStagePass;

bool mh_has_stages(const MhBuildContext *context, MhStagePass pass, int level);

/* Runs the enabled stages of `pass` whose range includes `input->level`, in table order. */
void mh_run_stages(MhStagePass pass, const MhStageInput *input);

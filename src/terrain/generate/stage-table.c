#include "terrain/generate/stage-table.h"

#include "terrain/stages/base-terrain.h"
#include "terrain/stages/fans.h"
#include "terrain/stages/glacier.h"
#include "terrain/stages/gullies.h"
#include "terrain/stages/incision.h"
#include "terrain/stages/meanders.h"
#include "terrain/stages/sediment.h"

typedef struct {
  MhStageFunc run;
  bool (*is_enabled)(const MhBuildContext *context); /* nullptr means always. */
  MhStagePass pass;
  int first_level, last_level; /* Inclusive. */
  /* It is skipped above MhTerrainSpec.detail_level_count, and with an exemplar. */
  bool adds_detail;
} Stage;

#define DETAIL_STAGE(first, last)                                                                  \
  .pass = MH_STAGE_PASS_DRAINAGE, .first_level = (first), .last_level = (last), .adds_detail = true

static const Stage STAGES[] = {
    {.run = mh_apply_base_shape,
     .pass = MH_STAGE_PASS_INITIAL,
     .first_level = MH_FIRST_LEVEL,
     .last_level = MH_FIRST_LEVEL},
    {.run = mh_incise_base_terrain,
     .pass = MH_STAGE_PASS_INITIAL,
     .first_level = MH_FIRST_LEVEL,
     .last_level = MH_FIRST_LEVEL,
     .is_enabled = mh_build_context_is_eroded},
    {.run = mh_erode_glacial_troughs,
     .pass = MH_STAGE_PASS_DRAINAGE,
     .first_level = MH_BASE_LEVEL,
     .last_level = MH_BASE_LEVEL + 1},
    {.run = mh_deposit_plains,
     .pass = MH_STAGE_PASS_DRAINAGE,
     .first_level = MH_BASE_LEVEL,
     .last_level = MH_BASE_LEVEL},
    /* The breaching for this stage also drains the rivers that marks have dammed. One level
     * earlier, those breaches would be twice as wide and change more terrain far from the mark. */
    {.run = mh_deposit_valley_floors,
     .pass = MH_STAGE_PASS_DRAINAGE,
     .first_level = MH_BASE_LEVEL + 1,
     .last_level = MH_BASE_LEVEL + 1},
    {.run = mh_deposit_valley_floors, DETAIL_STAGE(MH_LAST_DRAINAGE_LEVEL, MH_LAST_DRAINAGE_LEVEL)},
    {.run = mh_deposit_fans, DETAIL_STAGE(MH_BASE_LEVEL + 1, MH_LAST_DRAINAGE_LEVEL)},
    {.run = mh_carve_gullies, DETAIL_STAGE(MH_BASE_LEVEL + 1, MH_LAST_DRAINAGE_LEVEL)},
    {.run = mh_carve_meanders, DETAIL_STAGE(MH_BASE_LEVEL + 1, MH_BASE_LEVEL + 1)},
    {.run = mh_carve_river_beds, DETAIL_STAGE(MH_LAST_DRAINAGE_LEVEL, MH_LAST_DRAINAGE_LEVEL)},
};

static bool
is_stage_active(const Stage *stage, const MhBuildContext *context, MhStagePass pass, int level) {
  if (stage->adds_detail &&
      (level > context->spec->detail_level_count || mh_terrain_spec_uses_exemplar(context->spec)))
    return false;
  return stage->pass == pass && level >= stage->first_level && level <= stage->last_level &&
         (!stage->is_enabled || stage->is_enabled(context));
}

bool
mh_has_stages(const MhBuildContext *context, MhStagePass pass, int level) {
  for (size_t i = 0; i < G_N_ELEMENTS(STAGES); i++)
    if (is_stage_active(&STAGES[i], context, pass, level))
      return true;
  return false;
}

void
mh_run_stages(MhStagePass pass, const MhStageInput *input) {
  for (size_t i = 0; i < G_N_ELEMENTS(STAGES); i++)
    if (is_stage_active(&STAGES[i], input->context, pass, input->level))
      STAGES[i].run(input);
}

/* The forest mark: tree density. It changes no height. */
#include "base/i18n.h"
#include "terrain/model/mark-class.h"

static const MhMarkToolInfo tools[] = {
    {.name = "forest",
     .key = "w",
     .label = N_("Forest"),
     .undo_label = N_("Plant Forest"),
     .hint = N_("Paint where trees should grow. They show in the natural style."),
     .radius_fraction = 0.04,
     .amount = 1},
    {.name = "clearing",
     .key = "x",
     .label = N_("Clear"),
     .undo_label = N_("Clear Forest"),
     .hint = N_("Paint where no tree should grow."),
     .radius_fraction = 0.03,
     .amount = 0,
     .has_fixed_amount = true},
    {},
};

const MhMarkClass mh_forest_class = {
    .kind = MH_MARK_FOREST,
    .name = "forest",
    .label = N_("Forest"),
    .geometry_type = MH_MARK_GEOMETRY_AREA,
    .has_amount = true,
    .is_closable = true,
    .amount_label = N_("Density"),
    .amount_help = N_("From a few scattered trees to a closed canopy"),
    .tools = tools,
    .colour = {0.6F, 1, 0.7F},
    .sets_tree_density = true,
};

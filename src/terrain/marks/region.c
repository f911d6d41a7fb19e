/* The region mark: part of the map with its own terrain settings and climate. The generator
 * applies it in terrain/generate/region-*.c. */
#include "terrain/context/region.h"
#include "base/i18n.h"
#include "terrain/model/limits.h"

static void
scale_parameters(void *parameters, double scale) {
  double *feather = &((MhRegionParameters *)parameters)->feather;
  if (!isnan(*feather))
    *feather = MIN(*feather * scale, MH_MAX_EXTENT);
}

static const MhMarkToolInfo tools[] = {
    {.name = "region",
     .key = "o",
     .label = N_("Region"),
     .undo_label = N_("Paint Region"),
     .hint = N_("Paint another landscape or climate. A stroke that ends at its start is filled."),
     .radius_fraction = 0.1,
     .amount = 1},
    {},
};

const MhMarkClass mh_region_class = {
    .kind = MH_MARK_REGION,
    .name = "region",
    .label = N_("Region"),
    .geometry_type = MH_MARK_GEOMETRY_AREA,
    .is_closable = true,
    .parameter_settings = mh_region_settings,
    .parameters_size = sizeof(MhRegionParameters),
    .scale_parameters = scale_parameters,
    .tools = tools,
    .colour = {1, 0.75F, 0.95F},
    .is_region = true,
    .influence_radius = MH_REGION_INFLUENCE_RADIUS,
    .affects_heights = mh_region_mark_sets_terrain,
};

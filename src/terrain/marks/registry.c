#include "terrain/marks/registry.h"

extern const MhMarkClass mh_peak_class, mh_valley_class, mh_sea_class, mh_lake_class,
    mh_plateau_class, mh_land_class, mh_roughness_class, mh_forest_class, mh_region_class;

/* In the order of MhMarkKind. */
static const MhMarkClass *const mark_classes[] = {
    &mh_peak_class, &mh_valley_class,    &mh_sea_class,    &mh_lake_class,   &mh_plateau_class,
    &mh_land_class, &mh_roughness_class, &mh_forest_class, &mh_region_class,
};
static_assert(G_N_ELEMENTS(mark_classes) == MH_MARK_KIND_COUNT);

const MhMarkClass *
mh_get_mark_class(MhMarkKind kind) {
  g_assert(kind >= 0 && kind < MH_MARK_KIND_COUNT && mark_classes[kind]->kind == kind);
  return mark_classes[kind];
}

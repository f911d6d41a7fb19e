#include "terrain/model/climate.h"

#include "base/i18n.h"

const MhEnumValue mh_climate_names[MH_CLIMATE_COUNT + 1] = {
    [MH_CLIMATE_TEMPERATE] = {"temperate", N_("Temperate")},
    [MH_CLIMATE_ARID] = {"arid", N_("Arid")},
    [MH_CLIMATE_ARCTIC] = {"arctic", N_("Arctic")},
    [MH_CLIMATE_TROPICAL] = {"tropical", N_("Tropical")},
    [MH_CLIMATE_ZONAL] = {"zonal", N_("Zonal")},
};

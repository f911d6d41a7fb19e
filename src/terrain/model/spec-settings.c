#include "terrain/model/spec-settings.h"

#include "base/i18n.h"
#include "terrain/model/limits.h"

/* 2^53 - 1, the largest integer that every JSON reader represents exactly. */
constexpr double MAX_SEED = 9007199254740991.0;

static const MhEnumValue METHODS[] = {
    [MH_METHOD_ERODED] = {"eroded", N_("Eroded")},
    [MH_METHOD_DIAMOND_SQUARE] = {"diamond-square", N_("Diamond-square")},
    [MH_METHOD_MIDPOINT] = {"midpoint", N_("Midpoint (1988)")},
    {},
};

static const MhEnumValue BASE_SHAPES[] = {
    [MH_BASE_SHAPE_INLAND] = {"inland", N_("Inland")},
    [MH_BASE_SHAPE_COAST] = {"coast", N_("Coast")},
    [MH_BASE_SHAPE_ISLAND] = {"island", N_("Island")},
    [MH_BASE_SHAPE_ARCHIPELAGO] = {"archipelago", N_("Archipelago")},
    [MH_BASE_SHAPE_VOLCANO] = {"volcano", N_("Volcano")},
    {},
};

static bool
uses_base_shape(const void *values) {
  const MhTerrainSpec *spec = values;
  return !spec->base_dem && !spec->mask;
}

static bool
has_base_dem(const void *values) {
  const MhTerrainSpec *spec = values;
  return spec->base_dem != nullptr;
}

static bool
uses_erosion(const void *values) {
  const MhTerrainSpec *spec = values;
  return spec->method == MH_METHOD_ERODED;
}

static bool
uses_geology(const void *values) {
  const MhTerrainSpec *spec = values;
  return uses_erosion(spec) && !spec->base_dem && !spec->exemplar;
}

static bool
has_landforms(const void *values) {
  const MhTerrainSpec *spec = values;
  return uses_erosion(spec) && !spec->base_dem;
}

static bool
uses_roughness(const void *values) {
  const MhTerrainSpec *spec = values;
  return !uses_erosion(spec) || !spec->exemplar;
}

static bool
has_drainage(const void *values) {
  const MhTerrainSpec *spec = values;
  return uses_erosion(spec) && spec->erosion > 0;
}

#define FIELD(key, field, kind) MH_SETTING(MhTerrainSpec, key, field, kind)

const MhSetting mh_terrain_spec_settings[] = {
    {FIELD("seed", seed, INT64), .label = N_("Seed"),
     .help = N_("Selects one of the many terrains that satisfy the marks"), .min = -MAX_SEED,
     .max = MAX_SEED, .default_value = 1, .group = MH_SPEC_GROUP_BASE},
    {FIELD("method", method, ENUM), .label = N_("Method"),
     .help = N_("Algorithm that generates the terrain between the marks"), .enum_values = METHODS,
     .group = MH_SPEC_GROUP_MAP},
    {FIELD("ground", base_shape, ENUM), .label = N_("Base shape"),
     .help = N_("Overall shape of the terrain where there are no marks"),
     .enum_values = BASE_SHAPES, .group = MH_SPEC_GROUP_BASE, .is_relevant = uses_base_shape,
     .is_primary = true},
    {FIELD("relief", relief, REAL), .label = N_("Relief"),
     .help = N_("Approximate height of the hills where there are no marks"), .unit = N_("metres"),
     .min = 0, .max = MH_MAX_HEIGHT, .default_value = NAN, .null_keyword = "auto",
     .group = MH_SPEC_GROUP_BASE},
    {FIELD("sea_level", sea_level, REAL), .label = N_("Sea level"),
     .help = N_("Elevation of the sea surface"), .unit = N_("metres"), .min = -MH_MAX_HEIGHT,
     .max = MH_MAX_HEIGHT, .null_keyword = "none", .group = MH_SPEC_GROUP_MAP},
    {FIELD("roughness", roughness, REAL), .label = N_("Roughness"),
     .help = N_("From smooth and rounded to steep and craggy"), .max = 1, .default_value = 0.5,
     .group = MH_SPEC_GROUP_LANDFORM, .is_relevant = uses_roughness},
    {FIELD("erosion", erosion, REAL), .label = N_("Erosion"),
     .help = N_("From untouched uplands to a mature network of valleys"), .max = 1,
     .default_value = 0.75, .group = MH_SPEC_GROUP_LANDFORM, .is_relevant = uses_erosion,
     .is_primary = true},
    {FIELD("sediment", sediment, REAL), .label = N_("Sediment"),
     .help = N_("How far valleys are filled to flat floors, fans and plains"), .max = 1,
     .default_value = 0.4, .group = MH_SPEC_GROUP_LANDFORM, .is_relevant = uses_geology},
    {FIELD("strata", strata, REAL), .label = N_("Strata"),
     .help = N_("Terracing by layers of hard rock, which form cliffs, benches and mesas"), .max = 1,
     .group = MH_SPEC_GROUP_LANDFORM, .is_relevant = uses_geology},
    {FIELD("glaciers", glaciers, REAL), .label = N_("Glaciers"),
     .help = N_("How far ice has eroded the main valleys into troughs and fjords"), .max = 1,
     .group = MH_SPEC_GROUP_LANDFORM, .is_relevant = uses_geology},
    {FIELD("steepness", steepness, REAL), .label = N_("Steepness"),
     .help = N_("From plains to high mountains. It sets an automatic relief."), .max = 1,
     .default_value = 0.5, .group = MH_SPEC_GROUP_GEOLOGY, .is_relevant = uses_geology},
    {FIELD("valley_spacing", valley_spacing, REAL), .label = N_("Valley spacing"),
     .help = N_("Distance between the main valleys in nature"), .unit = N_("metres"), .min = 200,
     .max = 50000, .default_value = 7000, .group = MH_SPEC_GROUP_GEOLOGY,
     .is_relevant = uses_geology},
    {FIELD("hillslope_length", hillslope_length, REAL), .label = N_("Slope length"),
     .help = N_("Distance from a crest to the nearest stream in nature"), .unit = N_("metres"),
     .min = 5, .max = 2000, .default_value = 150, .group = MH_SPEC_GROUP_GEOLOGY,
     .is_relevant = uses_geology},
    {FIELD("mesas", mesas, REAL), .label = N_("Mesas"),
     .help = N_("How much of a level plateau remains between the valleys"), .max = 1,
     .group = MH_SPEC_GROUP_GEOLOGY, .is_relevant = uses_geology},
    {FIELD("folds", folds, REAL), .label = N_("Folds"),
     .help = N_("Parallel ridges of folded hard rock"), .max = 1, .group = MH_SPEC_GROUP_GEOLOGY,
     .is_relevant = uses_geology},
    {FIELD("faults", faults, REAL), .label = N_("Faults"),
     .help = N_("Tilted ranges between basins full of sediment"), .max = 1,
     .group = MH_SPEC_GROUP_GEOLOGY, .is_relevant = uses_geology},
    {FIELD("dunes", dunes, REAL), .label = N_("Dunes"),
     .help = N_("From scattered dunes on flat terrain to a sand sea"), .max = 1,
     .group = MH_SPEC_GROUP_GEOLOGY, .is_relevant = uses_geology},
    {FIELD("karst", karst, REAL), .label = N_("Karst"),
     .help = N_("Limestone cones, towers and closed depressions"), .max = 1,
     .group = MH_SPEC_GROUP_GEOLOGY, .is_relevant = uses_geology},
    {FIELD("landform_scale", landform_scale, REAL), .label = N_("Scale"),
     .help = N_(
         "Size of valleys, slopes and dunes relative to nature. Auto compresses them on a small map."),
     .min = 0.001, .max = 100, .default_value = NAN, .decimal_count = 3, .null_keyword = "auto",
     .group = MH_SPEC_GROUP_BASE, .is_relevant = has_landforms},
    {FIELD("direction", direction, REAL), .label = N_("Direction"),
     .help = N_("Azimuth of dune crests, folds and fault ranges"), .unit = N_("degrees"),
     .max = 360, .default_value = 20, .group = MH_SPEC_GROUP_BASE, .is_relevant = has_landforms},
    {FIELD("rivers", rivers, REAL), .label = N_("Rivers"), .help = N_("From none to every stream"),
     .max = 1, .default_value = 0.5, .group = MH_SPEC_GROUP_RIVERS, .is_relevant = has_drainage},
    {FIELD("add_detail", add_detail, BOOL), .label = N_("Add detail"),
     .help = N_("Synthesise detail finer than the cell size of the DEM"),
     .group = MH_SPEC_GROUP_BASE, .is_relevant = has_base_dem, .is_primary = true},
    {FIELD("shore_freedom", shoreline_noise, REAL), .label = N_("Coastline noise"),
     .help = N_("How far a coastline may deviate from the edge of the brush"), .max = 1,
     .default_value = 1, .group = MH_SPEC_GROUP_MAP},
    {FIELD("phases", detail_level_count, INT), .label = N_("Detail levels"),
     .help = N_("Number of octaves: how many doublings of the resolution add detail"), .min = 1,
     .max = 14, .default_value = 14, .group = MH_SPEC_GROUP_MAP},
    {FIELD("size", resolution, INT), .label = N_("Resolution"),
     .help = N_("Samples along the longer side"), .min = MH_MIN_RESOLUTION,
     .max = MH_MAX_RESOLUTION, .default_value = 1025, .group = MH_SPEC_GROUP_RESOLUTION},
    {},
};

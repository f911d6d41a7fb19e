/* Surface colours and vegetation parameters for each biome. */
#pragma once

#include "terrain/climate/biome.h"

#include <stdint.h>

typedef enum {
  MH_TREE_CONIFER,
  MH_TREE_BROADLEAF,
  MH_TREE_PALM,
  MH_TREE_SHRUB,
  MH_TREE_KIND_COUNT,
} MhTreeKind;

/* The first MH_PALETTE_SIZE are chosen by the shader. The rest are mixed into the ground map. */
typedef enum {
  MH_COLOUR_FOREST,
  MH_COLOUR_SCREE,
  MH_COLOUR_ROCK,
  MH_COLOUR_SAND,
  MH_COLOUR_SHALLOW_WATER,
  MH_COLOUR_DARK_BED, /* Of layered rock; the pale beds have the colour of sand. */
  MH_PALETTE_SIZE,
  MH_COLOUR_DRY_GRASS = MH_PALETTE_SIZE,
  MH_COLOUR_LUSH_GRASS,
  MH_COLOUR_UPLAND,
  MH_COLOUR_ATLAS, /* The tint of lowland. */
  MH_COLOUR_COUNT,
} MhColourRole;

typedef enum {
  MH_TRAIT_MOISTURE_BIAS, /* Added to the moisture of every sample. */
  MH_TRAIT_FOREST_BIAS,   /* Added to its suitability for forest. */
  MH_TRAIT_CLIFF_SLOPE,   /* Slope in m/m above which rock is exposed. */
  MH_TRAIT_ATLAS_OPACITY, /* Of MH_COLOUR_ATLAS over the hypsometric tint. */
  MH_TRAIT_COUNT,
} MhBiomeTrait;

typedef struct {
  uint32_t colours[MH_COLOUR_COUNT]; /* 0xRRGGBB, as rendered on flat, sunlit terrain. */
  float traits[MH_TRAIT_COUNT];
  uint32_t deep_water;
  MhTreeKind shore_tree_kind, lowland_tree_kind, upland_tree_kind;
  uint32_t foliage_colours[MH_TREE_KIND_COUNT];
} MhBiomeStyle;

extern const MhBiomeStyle mh_biome_styles[MH_BIOME_COUNT];

/* The style that stands for a whole map. */
MH_INLINE const MhBiomeStyle *
mh_get_climate_style(MhClimateKind kind) {
  static_assert((int)MH_CLIMATE_ZONAL == (int)MH_BIOME_TEMPERATE_FOREST);
  return &mh_biome_styles[kind];
}

/* These write the weighted mean over the biomes at each position. */
void mh_blend_biome_colour(const MhBiomeWeights *weights, MhColourRole role, uint32_t *colours);
void mh_blend_biome_trait(const MhBiomeWeights *weights, MhBiomeTrait trait, float *values);

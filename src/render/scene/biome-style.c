#include "render/scene/biome-style.h"

#include "raster/pixel.h"

/* Colours: forest, scree, rock, sand, shallow water, dark bed, dry grass, lush grass, upland,
 * atlas. Traits: moisture bias, forest bias, cliff slope, atlas opacity. */
const MhBiomeStyle mh_biome_styles[MH_BIOME_COUNT] = {
    [MH_CLIMATE_TEMPERATE] = {.colours = {0x486C42, 0xACA69A, 0xA09A90, 0xD8CAA0, 0x4CA4B0,
                                          0x7C6C5E, 0x9CA468, 0x6C9452, 0xA09870, 0xA4C898},
                              .traits = {0, 0, 0.75F, 0},
                              .deep_water = 0x245482,
                              .shore_tree_kind = MH_TREE_BROADLEAF,
                              .lowland_tree_kind = MH_TREE_BROADLEAF,
                              .upland_tree_kind = MH_TREE_CONIFER,
                              .foliage_colours = {0x466A44, 0x5C8040, 0x568838, 0x6C7C44}},
    [MH_CLIMATE_ARID] = {.colours = {0x667644, 0xC09C78, 0xAC7C5A, 0xE8C48C, 0x50B4B0, 0x9C4C32,
                                     0xCCB088, 0x8C9858, 0xA08060, 0xF0DCA8},
                         .traits = {-0.42F, -0.08F, 0.5F, 0.95F},
                         .deep_water = 0x1E5A86,
                         .shore_tree_kind = MH_TREE_PALM,
                         .lowland_tree_kind = MH_TREE_SHRUB,
                         .upland_tree_kind = MH_TREE_SHRUB,
                         .foliage_colours = {0x4C6440, 0x6C8444, 0x62843C, 0x747E48}},
    [MH_CLIMATE_ARCTIC] = {.colours = {0x3A5442, 0x8A8682, 0x76767A, 0x78746C, 0x5494A0, 0x54484A,
                                       0x928C68, 0x6C8256, 0x827A6C, 0xD4DCD8},
                           .traits = {-0.1F, 0, 0.6F, 0.9F},
                           .deep_water = 0x1C3C5C,
                           .shore_tree_kind = MH_TREE_SHRUB,
                           .lowland_tree_kind = MH_TREE_CONIFER,
                           .upland_tree_kind = MH_TREE_CONIFER,
                           .foliage_colours = {0x345440, 0x687C40, 0x568838, 0x747840}},
    [MH_CLIMATE_TROPICAL] = {.colours = {0x2E6236, 0xA08462, 0x8A7C68, 0xF0E4BC, 0x38C4C0, 0x7A5640,
                                         0x8EA656, 0x568E42, 0x7C9452, 0x78B880},
                             .traits = {0.22F, 0, 1.1F, 0.9F},
                             .deep_water = 0x14568E,
                             .shore_tree_kind = MH_TREE_PALM,
                             .lowland_tree_kind = MH_TREE_BROADLEAF,
                             .upland_tree_kind = MH_TREE_BROADLEAF,
                             .foliage_colours = {0x2C6838, 0x407C3A, 0x5A903A, 0x589440}},
    [MH_BIOME_TEMPERATE_FOREST] = {.colours = {0x4C7440, 0xACA69A, 0xA09A90, 0xD8CAA0, 0x4CA4B0,
                                               0x7C6C5E, 0x9CA864, 0x74984E, 0x989868, 0xA4C898},
                                   .traits = {0.05F, 0.2F, 0.85F, 0.5F},
                                   .deep_water = 0x1E5484,
                                   .shore_tree_kind = MH_TREE_BROADLEAF,
                                   .lowland_tree_kind = MH_TREE_BROADLEAF,
                                   .upland_tree_kind = MH_TREE_CONIFER,
                                   .foliage_colours = {0x466A44, 0x5C8440, 0x568838, 0x6C7C44}},
    [MH_BIOME_TUNDRA] = {.colours = {0x56684C, 0x9C988E, 0x8C8A88, 0xA09C90, 0x5C9CAC, 0x645858,
                                     0xA49C78, 0x808C68, 0x989078, 0xDCE0DC},
                         .traits = {-0.1F, -0.5F, 0.65F, 0.95F},
                         .deep_water = 0x1C3C5C,
                         .shore_tree_kind = MH_TREE_SHRUB,
                         .lowland_tree_kind = MH_TREE_SHRUB,
                         .upland_tree_kind = MH_TREE_SHRUB,
                         .foliage_colours = {0x345440, 0x687C40, 0x568838, 0x747840}},
    [MH_BIOME_TAIGA] = {.colours = {0x345440, 0x98948C, 0x868482, 0xB0A890, 0x5098A4, 0x60544E,
                                    0x84905C, 0x647E50, 0x868464, 0x98BCA8},
                        .traits = {0, 0.42F, 0.85F, 0.95F},
                        .deep_water = 0x1C3C5C,
                        .shore_tree_kind = MH_TREE_CONIFER,
                        .lowland_tree_kind = MH_TREE_CONIFER,
                        .upland_tree_kind = MH_TREE_CONIFER,
                        .foliage_colours = {0x345840, 0x687C40, 0x568838, 0x5C7040}},
    [MH_BIOME_STEPPE] = {.colours = {0x5E7844, 0xBCAC8C, 0xA8947C, 0xDCCCA0, 0x4CA8B0, 0x94603E,
                                     0xBCB078, 0x909E5C, 0xB0A078, 0xDCE0A4},
                         .traits = {-0.12F, -0.36F, 0.65F, 0.95F},
                         .deep_water = 0x245482,
                         .shore_tree_kind = MH_TREE_BROADLEAF,
                         .lowland_tree_kind = MH_TREE_SHRUB,
                         .upland_tree_kind = MH_TREE_CONIFER,
                         .foliage_colours = {0x4C6844, 0x688444, 0x62843C, 0x747E48}},
    [MH_BIOME_DESERT] = {.colours = {0x6C7C48, 0xC09C78, 0xB4845C, 0xE8D0A0, 0x48B8B8, 0x9C4C32,
                                     0xDCC090, 0xA0A060, 0xA88864, 0xF8E4B0},
                         .traits = {-0.4F, -0.3F, 0.5F, 1},
                         .deep_water = 0x1E5A86,
                         .shore_tree_kind = MH_TREE_PALM,
                         .lowland_tree_kind = MH_TREE_SHRUB,
                         .upland_tree_kind = MH_TREE_SHRUB,
                         .foliage_colours = {0x4C6440, 0x6C8444, 0x62843C, 0x747E48}},
    [MH_BIOME_SAVANNA] = {.colours = {0x587838, 0xB8946C, 0xA08060, 0xECDCB0, 0x40C0BC, 0x984C2C,
                                      0xB8A468, 0x8C9850, 0xA89860, 0xD8D890},
                          .traits = {-0.06F, -0.14F, 0.75F, 0.95F},
                          .deep_water = 0x14568E,
                          .shore_tree_kind = MH_TREE_PALM,
                          .lowland_tree_kind = MH_TREE_BROADLEAF,
                          .upland_tree_kind = MH_TREE_SHRUB,
                          .foliage_colours = {0x4C6440, 0x708C3C, 0x62903C, 0x7C8444}},
    [MH_BIOME_JUNGLE] = {.colours = {0x2A5E34, 0x988064, 0x8A7C68, 0xF0E4BC, 0x38C4C0, 0x7A5640,
                                     0x7CA444, 0x4C903C, 0x6C8C4C, 0x70B47C},
                         .traits = {0.22F, 0.42F, 1.2F, 0.95F},
                         .deep_water = 0x14568E,
                         .shore_tree_kind = MH_TREE_PALM,
                         .lowland_tree_kind = MH_TREE_BROADLEAF,
                         .upland_tree_kind = MH_TREE_BROADLEAF,
                         .foliage_colours = {0x2C6838, 0x387838, 0x5A903A, 0x4C8C3C}},
};

MH_VECTORISED static void
blend_colour(const MhBiomeWeights *weights, MhColourRole role, uint32_t *restrict colours) {
  int count = weights->position_count;
  uint32_t first_colour = mh_biome_styles[weights->biomes[0]].colours[role];
  float sums[MH_MAX_BATCH_SIZE];
#pragma omp simd
  for (int i = 0; i < count; i++) {
    colours[i] = first_colour;
    sums[i] = weights->weights[0][i] + 1e-9F;
  }
  for (int n = 1; n < weights->biome_count; n++) {
    uint32_t colour = mh_biome_styles[weights->biomes[n]].colours[role];
#pragma omp simd
    for (int i = 0; i < count; i++) {
      float weight = mh_max(weights->weights[n][i], 0);
      sums[i] += weight;
      colours[i] = mh_pixel_lerp(colours[i], colour,
                                 (uint32_t)(int)(256 * mh_clamp(weight / sums[i], 0, 1) + 0.5F));
    }
  }
}

void
mh_blend_biome_colour(const MhBiomeWeights *weights, MhColourRole role, uint32_t *colours) {
  blend_colour(weights, role, colours);
}

MH_VECTORISED static void
blend_trait(const MhBiomeWeights *weights, MhBiomeTrait trait, float *restrict values) {
  int count = weights->position_count;
  for (int n = 0; n < weights->biome_count; n++) {
    float value = mh_biome_styles[weights->biomes[n]].traits[trait];
#pragma omp simd
    for (int i = 0; i < count; i++)
      values[i] = (n > 0 ? values[i] : 0) + value * weights->weights[n][i];
  }
}

void
mh_blend_biome_trait(const MhBiomeWeights *weights, MhBiomeTrait trait, float *values) {
  blend_trait(weights, trait, values);
}

/* Layout, palette and dithering of an Atari ST image. Saved with a project. */
#pragma once

#include "base/setting.h"
#include "raster/grid.h"
#include "settings/setting-groups.h"

constexpr int MH_ATARI_PALETTE_SIZE = 16;
constexpr int MH_ATARI_CYCLE_LENGTH = 3; /* palette entries */

typedef enum {
  MH_ATARI_LAYOUT_FITTED,
  MH_ATARI_LAYOUT_1988,
} MhAtariLayout;

typedef enum {
  MH_ATARI_PALETTE_CREATION,
  MH_ATARI_PALETTE_OPTIMISED,
  MH_ATARI_PALETTE_OPTIMISED_STE,
} MhAtariPaletteMode;

typedef enum {
  MH_DITHER_NONE,
  MH_DITHER_ORDERED,
  MH_DITHER_ERROR_DIFFUSION,
} MhDither;

typedef struct {
  MhAtariLayout layout;
  MhAtariPaletteMode palette_mode;
  MhDither dither;
  bool cycle_water;
  int reserved_mask;                            /* a bit for each entry that no pixel may use */
  double locked_colours[MH_ATARI_PALETTE_SIZE]; /* 0x0RGB, or NaN if the entry is unlocked */
} MhAtariSettings;

/* The last rows are the locked colours, in index order. */
extern const MhSetting mh_atari_settings[];

/* Fails with MH_ERROR_USAGE if no palette can satisfy the settings. */
[[nodiscard]] bool mh_atari_settings_validate(const MhAtariSettings *settings, GError **error);

/* The palette indices used for colour cycling. Empty if that is off, or if no range is free. */
MhSpan mh_atari_settings_find_cycle_range(const MhAtariSettings *settings);

/* Stores the palette indices that are neither reserved nor cycled, and returns their count. */
int mh_atari_settings_list_usable_indices(const MhAtariSettings *settings,
                                          int indices[MH_ATARI_PALETTE_SIZE]);

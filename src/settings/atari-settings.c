#include "settings/atari-settings.h"

#include "base/error.h"
#include "base/i18n.h"

#define FIELD(key, field, kind) MH_SETTING(MhAtariSettings, key, field, kind)
#define COLOUR(index, colour)                                                                      \
  {FIELD("colour_" #index, locked_colours[index], COLOUR),                                         \
   .label = N_("Colour"),                                                                          \
   .help = N_("Locks this entry of the palette"),                                                  \
   .default_value = (colour),                                                                      \
   .null_keyword = "auto",                                                                         \
   .group = MH_GROUP_ATARI_ENTRIES}

static const MhEnumValue LAYOUTS[] = {{"fitted", N_("Fill the screen")}, {"1988", N_("1988")}, {}};
static const MhEnumValue PALETTE_MODES[] = {{"creation", N_("Creation!'s bands")},
                                            {"best", N_("Best of 512 (ST)")},
                                            {"best-ste", N_("Best of 4096 (STE)")},
                                            {}};
static const MhEnumValue DITHERS[] = {
    {"none", N_("None")}, {"ordered", N_("Ordered")}, {"diffused", N_("Error diffusion")}, {}};
static const MhEnumValue PALETTE_INDICES[] = {{"0"},  {"1"},  {"2"},  {"3"},  {"4"},  {"5"},
                                              {"6"},  {"7"},  {"8"},  {"9"},  {"10"}, {"11"},
                                              {"12"}, {"13"}, {"14"}, {"15"}, {}};

/* Entry 0 is also the border of the screen, so it is black by default. */
const MhSetting mh_atari_settings[] = {
    {FIELD("look", layout, ENUM), .label = N_("Layout"),
     .help = N_("1988 has the layout and the height scale of Creation!"), .enum_values = LAYOUTS,
     .group = MH_GROUP_ATARI_LAYOUT},
    {FIELD("palette", palette_mode, ENUM), .label = N_("Palette"),
     .help = N_("Flat elevation bands, or sixteen colours optimised for the shaded image"),
     .enum_values = PALETTE_MODES, .group = MH_GROUP_ATARI_PALETTE},
    {FIELD("dither", dither, ENUM), .label = N_("Dither"),
     .help = N_("How two colours are mixed to suggest one between them"), .enum_values = DITHERS,
     .group = MH_GROUP_ATARI_PALETTE},
    {FIELD("cycle_water", cycle_water, BOOL), .label = N_("Cycle the water"),
     .help = N_("Use three palette entries to animate waves by colour cycling"),
     .group = MH_GROUP_ATARI_PALETTE},
    {FIELD("reserve", reserved_mask, FLAGS), .label = N_("Reserved"),
     .help = N_("Palette entries that the image leaves unused"), .enum_values = PALETTE_INDICES,
     .group = MH_GROUP_ATARI_ENTRIES},
    COLOUR(0, 0),
    COLOUR(1, NAN),
    COLOUR(2, NAN),
    COLOUR(3, NAN),
    COLOUR(4, NAN),
    COLOUR(5, NAN),
    COLOUR(6, NAN),
    COLOUR(7, NAN),
    COLOUR(8, NAN),
    COLOUR(9, NAN),
    COLOUR(10, NAN),
    COLOUR(11, NAN),
    COLOUR(12, NAN),
    COLOUR(13, NAN),
    COLOUR(14, NAN),
    COLOUR(15, NAN),
    {},
};

MhSpan
mh_atari_settings_find_cycle_range(const MhAtariSettings *settings) {
  constexpr int PREFERRED_FIRST_INDEX = 3;
  constexpr int CANDIDATE_COUNT = MH_ATARI_PALETTE_SIZE - MH_ATARI_CYCLE_LENGTH;
  for (int n = 0; settings->cycle_water && n < CANDIDATE_COUNT; n++) {
    int first = 1 + (PREFERRED_FIRST_INDEX - 1 + n) % CANDIDATE_COUNT;
    int end = first;
    while (end < first + MH_ATARI_CYCLE_LENGTH && !(settings->reserved_mask >> end & 1) &&
           isnan(settings->locked_colours[end]))
      end++;
    if (end == first + MH_ATARI_CYCLE_LENGTH)
      return (MhSpan){first, end};
  }
  return (MhSpan){};
}

int
mh_atari_settings_list_usable_indices(const MhAtariSettings *settings,
                                      int indices[MH_ATARI_PALETTE_SIZE]) {
  MhSpan cycle = mh_atari_settings_find_cycle_range(settings);
  int count = 0;
  for (int i = 0; i < MH_ATARI_PALETTE_SIZE; i++)
    if (!(settings->reserved_mask >> i & 1) && (i < cycle.first || i >= cycle.end))
      indices[count++] = i;
  return count;
}

bool
mh_atari_settings_validate(const MhAtariSettings *settings, GError **error) {
  constexpr int STE_BITS = 0x888;
  for (int i = 0; i < MH_ATARI_PALETTE_SIZE; i++)
    if (settings->palette_mode != MH_ATARI_PALETTE_OPTIMISED_STE &&
        (int)mh_value_or(settings->locked_colours[i], 0) & STE_BITS) {
      mh_set_usage_error(
          error, _("colour %d has a digit above 7, which only the STE's palette can show"), i);
      return false;
    }
  int indices[MH_ATARI_PALETTE_SIZE];
  int min_count = settings->palette_mode == MH_ATARI_PALETTE_CREATION ? 5 : 2;
  if (settings->cycle_water && mh_atari_settings_find_cycle_range(settings).end == 0)
    mh_set_usage_error(
        error,
        _("cycling the water needs three entries in a row that are neither locked nor reserved"));
  else if (mh_atari_settings_list_usable_indices(settings, indices) < min_count)
    mh_set_usage_error(
        error, _("too many entries are reserved: this palette needs %d for the image"), min_count);
  else
    return true;
  return false;
}

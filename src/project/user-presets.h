/* Presets that the user has saved: one JSON file each, named after the preset. Applying one copies
 * its values, so no project depends on it. */
#pragma once

#include "settings/appearance.h"
#include "terrain/model/region-parameters.h"

/* In characters. */
constexpr int MH_MAX_PRESET_NAME_LENGTH = 40;

typedef struct {
  char *name; /* UTF-8 text, not markup. */
  char *path;
  MhRegionParameters values; /* A built-in preset, and the settings and climate that refine it. */
} MhUserPreset;

void mh_user_preset_free(MhUserPreset *preset);

/* Returns the valid MhUserPresets, sorted by name. */
GPtrArray *mh_user_presets_load_all(void);

/* Fails if `name` is empty, too long, has control characters or is that of a built-in preset. */
[[nodiscard]] bool mh_user_preset_check_name(const char *name, GError **error);

/* Returns every setting of `spec` that a preset holds. */
MhRegionParameters mh_preset_values_from_spec(const MhTerrainSpec *spec, MhClimateKind climate,
                                              bool has_cone);

/* Assigns the preset of `values`, and then its settings and its climate. */
void mh_preset_values_apply(const MhRegionParameters *values, MhTerrainSpec *spec,
                            MhAppearance *appearance);

/* Whether both give a map the same settings and climate. */
bool mh_preset_values_equal(const MhRegionParameters *a, const MhRegionParameters *b);

/* Replaces any preset with that `name`. */
[[nodiscard]] bool mh_user_preset_save(const char *name, const MhRegionParameters *values,
                                       GError **error);
[[nodiscard]] bool mh_user_preset_delete(const char *path, GError **error);

/* Applies the built-in or saved preset with that `name`, including its climate. */
[[nodiscard]] bool mh_preset_apply_by_name(const char *name, MhTerrainSpec *spec,
                                           MhAppearance *appearance, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhUserPreset, mh_user_preset_free)

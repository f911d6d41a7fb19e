/* The result of the generator. */
#pragma once

#include "base/progress.h"
#include "terrain/model/spec.h"
#include "terrain/model/surface.h"

#include <gio/gio.h>

/* Increment this whenever a spec would generate different terrain. */
constexpr int MH_GENERATOR_VERSION = 4;

/* Reference-counted and immutable. */
typedef struct {
  MhTerrainSpec *spec;
  int generator_version;
  MhSurface surface;
  int level;             /* The finest that was generated. */
  MhGrid *level_heights; /* Of that level, from which higher resolutions continue. */
} MhTerrain;

/* Takes references to its arguments. The sea level is that of `spec`. */
MhTerrain *mh_terrain_new(const MhTerrainSpec *spec, int generator_version,
                          const MhSurface *surface, int level, const MhGrid *level_heights);
MhTerrain *mh_terrain_ref(const MhTerrain *terrain);
void mh_terrain_unref(MhTerrain *terrain);

/* Fails unless there is memory to generate `spec` at `resolution`, plus `extra_bytes` per sample.
 */
[[nodiscard]] bool mh_terrain_check_memory(const MhTerrainSpec *spec, int resolution,
                                           double extra_bytes, GError **error);

/* The size of its grids. */
size_t mh_terrain_get_byte_size(const MhTerrain *terrain);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhTerrain, mh_terrain_unref)

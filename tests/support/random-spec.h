#pragma once

#include "terrain/model/spec.h"

/* Returns a spec with a random extent and random marks that are too far apart to conflict. Every
 * radius spans at least 8 samples at its resolution of 385. */
MhTerrainSpec *create_random_spec(guint32 seed);

/* The table of float layers. Each row is also a value of the export options `layer` and `with`. */
#pragma once

#include "terrain/layers/layer.h"

/* `with` has 31 flags, some of which are reserved for the rendered layers. */
constexpr int MH_MAX_LAYER_COUNT = 26;

/* Ends with a row whose name is nullptr. */
extern const MhLayer mh_layers[];

/* The values of the export options `layer` and `with`: every float layer of the registry, and the
 * textures that need shading or have several channels. docs/exports.md gives their scales. */
#pragma once

#include "base/setting.h"
#include "terrain/layers/layer.h"

typedef enum {
  MH_TEXTURE_FLOAT_LAYER,
  MH_TEXTURE_COLOUR,
  MH_TEXTURE_NORMAL,
  MH_TEXTURE_OCCLUSION,
  MH_TEXTURE_SPLAT,
  MH_TEXTURE_FOREST,
} MhTextureKind;

typedef struct {
  const char *name;
  const char *label; /* untranslated */
  MhTextureKind kind;
  const MhLayer *float_layer; /* for MH_TEXTURE_FLOAT_LAYER; otherwise nullptr */
} MhExportLayer;

/* Both have the same order, and end with a row whose name is nullptr. */
const MhExportLayer *mh_export_get_layers(void);
const MhEnumValue *mh_export_get_layer_names(void);

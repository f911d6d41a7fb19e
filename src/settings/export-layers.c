#include "settings/export-layers.h"

#include "base/i18n.h"
#include "terrain/layers/layer-registry.h"

/* The row without a name is replaced by the registry's layers. */
static const MhExportLayer TEXTURES[] = {
    {"colour", N_("Colour"), MH_TEXTURE_COLOUR},
    {"normal", N_("Normal"), MH_TEXTURE_NORMAL},
    {.kind = MH_TEXTURE_FLOAT_LAYER},
    {"occlusion", N_("Ambient occlusion"), MH_TEXTURE_OCCLUSION},
    {"splat", N_("Splat map"), MH_TEXTURE_SPLAT},
    {"forest", N_("Forest"), MH_TEXTURE_FOREST},
};

constexpr size_t MAX_ROW_COUNT = G_N_ELEMENTS(TEXTURES) - 1 + MH_MAX_LAYER_COUNT;
static_assert(MAX_ROW_COUNT <= MH_MAX_FLAG_COUNT);

typedef struct {
  MhExportLayer layers[MAX_ROW_COUNT + 1];
  MhEnumValue names[MAX_ROW_COUNT + 1];
} Tables;

static gpointer
build_tables(gpointer data) {
  Tables *tables = data;
  int row_count = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(TEXTURES); i++)
    if (TEXTURES[i].name)
      tables->layers[row_count++] = TEXTURES[i];
    else
      for (const MhLayer *layer = mh_layers; layer->name; layer++)
        tables->layers[row_count++] = (MhExportLayer){.name = layer->name,
                                                      .label = layer->label,
                                                      .kind = MH_TEXTURE_FLOAT_LAYER,
                                                      .float_layer = layer};
  for (int i = 0; i < row_count; i++)
    tables->names[i] = (MhEnumValue){tables->layers[i].name, tables->layers[i].label};
  return tables;
}

static const Tables *
get_tables(void) {
  static GOnce once = G_ONCE_INIT;
  static Tables tables;
  return g_once(&once, build_tables, &tables);
}

const MhExportLayer *
mh_export_get_layers(void) {
  return get_tables()->layers;
}

const MhEnumValue *
mh_export_get_layer_names(void) {
  return get_tables()->names;
}

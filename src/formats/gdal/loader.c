#include "formats/gdal/loader.h"

#include "base/error.h"
#include "base/i18n.h"

#include <gmodule.h>

typedef struct {
  const MhGdalCodec *codec;
  char *error_message;
} LoadResult;

static gpointer
load_module(gpointer) {
  static LoadResult result;
  /* Found through the program's rpath, in the build tree and once installed. */
  GModule *module = g_module_open("libmolehill-gdal.so", G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
  const MhGdalCodec *(*start)(void) = nullptr;
  if (module && g_module_symbol(module, "mh_gdal_module_start", (gpointer *)&start))
    result.codec = start();
  else
    result.error_message = g_strdup(g_module_error());
  return &result;
}

const MhGdalCodec *
mh_gdal_get_codec(GError **error) {
  static GOnce once = G_ONCE_INIT;
  const LoadResult *result = g_once(&once, load_module, nullptr);
  if (!result->codec)
    mh_set_failure(error, _("GDAL could not be loaded: %s"), result->error_message);
  return result->codec;
}

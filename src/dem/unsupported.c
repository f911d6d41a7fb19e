#include "dem/unsupported.h"

#include "base/i18n.h"

const char *
mh_describe_unsupported_format(GBytes *contents) {
  static const struct {
    const char *signature, *message;
  } FORMATS[] = {
      {"^[^<]{0,3}\\s*(<[?!][^>]*>\\s*)*<VRTDataset",
       N_("this is a VRT, which takes its data from other files; convert it with “gdal_translate IN.vrt OUT.tif”")},
      {"^(LASF|ASTM-E57|ply\\r?\\nformat|# \\.PCD)",
       N_("this is a point cloud; make a grid of it with “pdal translate IN OUT.tif --writers.gdal.resolution=1”")},
      {"^\\x00\\x00\\x27\\x0A",
       N_("this is a shapefile; make a grid of it with “gdal_grid -zfield FIELD IN.shp OUT.tif”")},
      {"^(P[1247Ff]\\s+[#\\dW]|8BPS|DDS |gimp xcf|qoif|....ftyp(avif|hei[cx]))",
       N_("this image format is not read; convert it with “convert IN -depth 16 OUT.png” from ImageMagick")},
      {"^Rar!\\x1A", N_("this is a RAR archive; unpack it with “unrar x IN.rar”")},
  };
  size_t size = 0;
  const char *data = g_bytes_get_data(contents, &size);
  for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
    g_autoptr(GRegex) signature =
        g_regex_new(FORMATS[i].signature, G_REGEX_RAW | G_REGEX_DOTALL, 0, nullptr);
    if (g_regex_match_full(signature, data, (gssize)MIN(size, 1024), 0, 0, nullptr, nullptr))
      return _(FORMATS[i].message);
  }
  return nullptr;
}

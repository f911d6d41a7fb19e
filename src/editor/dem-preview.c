#include "editor/dem-preview.h"

#include "base/i18n.h"
#include "raster/filter.h"
#include "raster/resample.h"

/* Samples along the longer side of a cropped scene. */
constexpr int CROP_RESOLUTION = 385;

static MhScene *
create_scene(const MhSurface *surface) {
  return mh_scene_new(
      surface, mh_estimate_relief(mh_grid_compute_range(surface->heights), surface->sea_level));
}

/* Magenta, which no terrain colour resembles. The blur makes a single NoData sample visible. */
static MhMipmap *
create_nodata_overlay(MhGrid *void_fractions) {
  mh_grid_blur(void_fractions, 1);
  MhImage *image =
      mh_image_new(void_fractions->geometry.column_count, void_fractions->geometry.row_count);
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&void_fractions->geometry); i++) {
    uint32_t alpha = (uint32_t)(255 * mh_linearstep(0.02F, 0.15F, void_fractions->samples[i]));
    image->pixels[i] = alpha << 24 | alpha << 16 | alpha * 3 / 4;
  }
  return mh_mipmap_new(image);
}

static char *
format_nodata_summary(const MhDemOverview *overview) {
  if (overview->void_count == 0)
    return g_strdup(overview->is_estimate ? _("None appear to be NoData") : _("None are NoData"));
  return g_strdup_printf(
      overview->is_estimate
          ? _("About %.0f (%.2g%%) are NoData, shown in magenta, and will be filled")
          : _("%.0f (%.2g%%) are NoData, shown in magenta, and will be filled"),
      overview->void_count, 100 * overview->void_fraction);
}

bool
mh_dem_preview_read_region(MhDemPreview *preview, const MhScene *colour_source,
                           MhProgress *progress, GError **error) {
  g_auto(MhDemOverview) overview = {};
  if (!mh_dem_read_overview(preview->dem, preview->region, &overview, progress, error))
    return false;
  preview->nodata_summary = format_nodata_summary(&overview);
  preview->changes = overview.changes;
  preview->scene = create_scene(&overview.surface);
  preview->scene->reference_image =
      overview.void_fractions ? create_nodata_overlay(overview.void_fractions) : nullptr;
  if (colour_source)
    preview->scene->colour_ramp_range = colour_source->colour_ramp_range;
  return true;
}

bool
mh_dem_preview_open_files(MhDemPreview *preview, const char *const *paths, const MhDemScale *scale,
                          MhProgress *progress, GError **error) {
  preview->dem = mh_dem_open_for_preview(paths, scale, progress, error);
  if (!preview->dem || !mh_dem_analyse(preview->dem, nullptr, progress, error))
    return false;
  preview->region = mh_dem_get_metadata(preview->dem)->full_region;
  return mh_dem_preview_read_region(preview, nullptr, progress, error);
}

MhScene *
mh_dem_preview_crop_scene(const MhDemPreview *preview, MhDemRegion region) {
  const MhScene *scene = preview->scene;
  MhGridGeometry geometry =
      mh_grid_geometry_from_extent(region.extent_x, region.extent_y, CROP_RESOLUTION);
  MhGridGeometry source_geometry = geometry;
  source_geometry.origin_x = region.x - preview->region.x;
  source_geometry.origin_y = region.y - preview->region.y;
  g_auto(MhSurface) surface = {
      .heights = mh_grid_resample(mh_scene_select_level(scene, geometry.cell_size)->heights,
                                  source_geometry),
      .lake_levels = scene->surface.lake_levels ? mh_grid_new(geometry) : nullptr,
      .sea_level = scene->surface.sea_level};
  surface.heights->geometry = geometry;
  for (int row = 0; surface.lake_levels && row < geometry.row_count; row++)
    for (int column = 0; column < geometry.column_count; column++)
      mh_grid_get_row(surface.lake_levels, row)[column] = mh_surface_sample_water_at_world(
          &scene->surface, mh_grid_geometry_get_x(&source_geometry, column),
          mh_grid_geometry_get_y(&source_geometry, row));
  return create_scene(&surface);
}

void
mh_dem_preview_clear(MhDemPreview *preview) {
  g_clear_pointer(&preview->dem, mh_dem_unref);
  g_clear_pointer(&preview->scene, mh_scene_unref);
  g_clear_pointer(&preview->nodata_summary, g_free);
}

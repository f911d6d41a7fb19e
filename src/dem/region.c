#include "dem/region.h"

#include "base/error.h"
#include "base/i18n.h"
#include "dem/state.h"
#include "terrain/model/limits.h"

void
mh_dem_measure_region(const MhDem *dem, MhDemRegion region, double *extent_x, double *extent_y) {
  mh_georeference_measure_extent(
      dem->georeference,
      (MhPixelRect){region.x / dem->cell_size_x, region.y / dem->cell_size_y,
                    region.extent_x / dem->cell_size_x, region.extent_y / dem->cell_size_y},
      extent_x, extent_y);
}

/* Clips `region` to the data. Returns false if that removes more than a rounding error. */
static bool
clip_region(const MhDem *dem, MhDemRegion *region) {
  MhDemRegion requested = *region;
  double extent_x = (dem->mosaic->column_count + dem->wrap_period) * dem->cell_size_x;
  double extent_y = dem->mosaic->row_count * dem->cell_size_y;
  double x = fmax(requested.x, 0);
  double y = fmax(requested.y, 0);
  *region = (MhDemRegion){x, y, fmin(requested.x + requested.extent_x, extent_x) - x,
                          fmin(requested.y + requested.extent_y, extent_y) - y};
  return requested.extent_x - region->extent_x <=
             1.5 * dem->cell_size_x + 0.01 * requested.extent_x &&
         requested.extent_y - region->extent_y <=
             1.5 * dem->cell_size_y + 0.01 * requested.extent_y &&
         MIN(region->extent_x, region->extent_y) > 0;
}

bool
mh_dem_resolve_region(const MhDem *dem, MhDemRegion *region, GError **error) {
  MhDemRegion requested = *region;
  /* Fixed-point iteration: the scale depends on the centre, which depends slightly on the scale. */
  for (int iteration = 0; iteration < 3; iteration++) {
    double extent_x = 0;
    double extent_y = 0;
    mh_dem_measure_region(dem, *region, &extent_x, &extent_y);
    region->extent_x *= requested.extent_x / extent_x;
    region->extent_y *= requested.extent_y / extent_y;
  }
  if (isfinite(region->extent_x + region->extent_y) && clip_region(dem, region))
    return true;
  mh_set_failure(error, _("the region does not lie within the file's %.0f × %.0f m"),
                 dem->mosaic->column_count * dem->cell_size_x,
                 dem->mosaic->row_count * dem->cell_size_y);
  return mh_dem_prefix_error(dem, error);
}

bool
mh_dem_convert_to_degrees(const MhDem *dem, double x, double y, double *longitude,
                          double *latitude) {
  *longitude = x / dem->cell_size_x;
  *latitude = y / dem->cell_size_y;
  return mh_georeference_convert_to_degrees(dem->georeference, longitude, latitude);
}

/* The midpoints of the sides. Meridians converge, so the corners would overstate the bounds. */
static const double SIDE_MIDPOINTS[][2] = {{0, 0.5}, {0.5, 0}, {1, 0.5}, {0.5, 1}};

bool
mh_dem_convert_region_to_bounds(const MhDem *dem, MhDemRegion region, MhGeoBounds *bounds) {
  double centre_longitude = 0;
  double y = 0;
  if (!mh_dem_convert_to_degrees(dem, region.x + region.extent_x / 2,
                                 region.y + region.extent_y / 2, &centre_longitude, &y))
    return false;
  *bounds = (MhGeoBounds){0, y, 0, y};
  for (size_t i = 0; i < G_N_ELEMENTS(SIDE_MIDPOINTS); i++) {
    double x = 0;
    if (!mh_dem_convert_to_degrees(dem, region.x + SIDE_MIDPOINTS[i][0] * region.extent_x,
                                   region.y + SIDE_MIDPOINTS[i][1] * region.extent_y, &x, &y))
      return false;
    x = remainder(x - centre_longitude, 360);
    *bounds = (MhGeoBounds){fmin(bounds->west, x), fmin(bounds->south, y), fmax(bounds->east, x),
                            fmax(bounds->north, y)};
  }
  bounds->west = remainder(bounds->west + centre_longitude, 360);
  bounds->east = remainder(bounds->east + centre_longitude, 360);
  return true;
}

/* The bounding region of `points`, which are (column, row) in order along a path. If the data is
 * periodic in x, each point is unwrapped to the period nearest to the previous point. */
static MhDemRegion
get_enclosing_region(const MhDem *dem, double points[][2], size_t count) {
  double period = dem->georeference->crs.is_geographic ? 360 / dem->georeference->geotransform[1]
                                                       : dem->wrap_period;
  double min[] = {INFINITY, INFINITY};
  double max[] = {-INFINITY, -INFINITY};
  for (size_t i = 0; i < count; i++) {
    if (i > 0 && period > 0)
      points[i][0] -= period * round((points[i][0] - points[i - 1][0]) / period);
    for (int axis = 0; axis < 2; axis++) {
      min[axis] = fmin(min[axis], points[i][axis]);
      max[axis] = fmax(max[axis], points[i][axis]);
    }
  }
  double shift =
      dem->wrap_period > 0 ? -dem->wrap_period * floor(min[0] / dem->wrap_period + 1e-9) : 0;
  return (MhDemRegion){(min[0] + shift) * dem->cell_size_x, min[1] * dem->cell_size_y,
                       (max[0] - min[0]) * dem->cell_size_x, (max[1] - min[1]) * dem->cell_size_y};
}

/* The bounding region of the midpoints of the sides of `bounds`, or of its whole perimeter. */
static bool
project_bounds(const MhDem *dem, MhGeoBounds bounds, bool uses_perimeter, MhDemRegion *region) {
  constexpr int STEPS_PER_SIDE = 64;
  /* An east below the west crosses 180 degrees. */
  double span = bounds.east - bounds.west + (bounds.east < bounds.west ? 360 : 0);
  double points[4 * STEPS_PER_SIDE][2];
  size_t count = 0;
  for (int i = 0; i < 4 * STEPS_PER_SIDE; i++) {
    /* Clockwise from the north-west corner. */
    double position = (double)i / STEPS_PER_SIDE;
    double x = CLAMP(fmin(position, 3 - position), 0, 1);
    double y = CLAMP(fmin(position - 1, 4 - position), 0, 1);
    if (!uses_perimeter && i % STEPS_PER_SIDE != STEPS_PER_SIDE / 2)
      continue;
    points[count][0] = bounds.west + x * fmin(span, 360 - 1e-6);
    points[count][1] = bounds.north - y * (bounds.north - bounds.south);
    if (!mh_georeference_convert_from_degrees(dem->georeference, &points[count][0],
                                              &points[count][1]))
      return false;
    count++;
  }
  *region = get_enclosing_region(dem, points, count);
  return span > 0 && bounds.north > bounds.south;
}

bool
mh_dem_convert_bounds_to_region(const MhDem *dem, MhGeoBounds bounds, MhDemRegion *region,
                                GError **error) {
  MhGeoBounds data_bounds;
  if (!mh_dem_convert_region_to_bounds(dem, dem->metadata.full_region, &data_bounds)) {
    mh_set_failure(error, _("the file has no geographic position"));
    return mh_dem_prefix_error(dem, error);
  }
  /* The corners of the bounds may pass the edge of projected data, as those of the data's own
   * bounds do. */
  if (project_bounds(dem, bounds, false, region) && clip_region(dem, region) &&
      project_bounds(dem, bounds, true, region)) {
    clip_region(dem, region);
    return true;
  }
  mh_set_failure(
      error,
      _("the bounds do not lie within the file's: west %.4f, south %.4f, east %.4f, north %.4f"),
      data_bounds.west, data_bounds.south, data_bounds.east, data_bounds.north);
  return mh_dem_prefix_error(dem, error);
}

static bool
has_same_source(const MhDem *dem, const MhBaseDem *base_dem) {
  g_autofree char *name = g_filename_display_basename(dem->paths[0]);
  return g_strv_contains((const char *const *)base_dem->source_names, name);
}

bool
mh_dem_find_map_region(const MhDem *dem, const MhTerrainSpec *spec, MhDemRegion *region) {
  const MhBaseDem *base_dem = spec->base_dem;
  if (!base_dem)
    return false;
  g_autoptr(MhGeoreference) previous = mh_georeference_new(base_dem->crs, base_dem->geotransform);
  bool is_geographic =
      previous->crs.semi_major_axis > 0 && dem->georeference->crs.semi_major_axis > 0;
  if (!is_geographic && !has_same_source(dem, base_dem))
    return false;
  /* A heightmap's coordinates follow the extent that it was given. */
  double scale_factors[] = {dem->metadata.scale.extent_x / base_dem->scale.extent_x,
                            dem->metadata.scale.extent_y / base_dem->scale.extent_y};
  double points[G_N_ELEMENTS(SIDE_MIDPOINTS)][2];
  for (size_t i = 0; i < G_N_ELEMENTS(SIDE_MIDPOINTS); i++) {
    double *x = &points[i][0];
    double *y = &points[i][1];
    *x = SIDE_MIDPOINTS[i][0] * spec->extent_x;
    *y = SIDE_MIDPOINTS[i][1] * spec->extent_y;
    if (is_geographic && !(mh_georeference_convert_to_degrees(previous, x, y) &&
                           mh_georeference_convert_from_degrees(dem->georeference, x, y)))
      return false;
    if (!is_geographic) {
      mh_geotransform_apply(base_dem->geotransform, x, y);
      *x *= isnan(scale_factors[0]) ? 1 : scale_factors[0];
      *y *= isnan(scale_factors[1]) ? 1 : scale_factors[1];
      mh_geotransform_apply(dem->georeference->inverse, x, y);
    }
  }
  MhDemRegion overlap = *region = get_enclosing_region(dem, points, G_N_ELEMENTS(SIDE_MIDPOINTS));
  clip_region(dem, &overlap);
  return MIN(overlap.extent_x, overlap.extent_y) > 0;
}

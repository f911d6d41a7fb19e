#include "terrain/model/spec.h"

#include "terrain/model/landform-scale.h"
#include "terrain/model/limits.h"

/* In m. */
constexpr double DEFAULT_EXTENT = 30000;
constexpr double MAX_DEFAULT_RELIEF = 1500;

/* An automatic scale compresses an exemplar until the map spans this fraction of it. */
constexpr double MIN_EXEMPLAR_FRACTION = 0.4;

MhTerrainSpec *
mh_terrain_spec_new(void) {
  MhTerrainSpec *spec = g_atomic_rc_box_new0(MhTerrainSpec);
  mh_settings_reset(mh_terrain_spec_settings, spec);
  spec->extent_x = spec->extent_y = DEFAULT_EXTENT;
  spec->marks = mh_mark_array_copy(nullptr);
  return spec;
}

MhTerrainSpec *
mh_terrain_spec_copy(const MhTerrainSpec *spec) {
  MhTerrainSpec *copy = g_atomic_rc_box_new(MhTerrainSpec);
  *copy = *spec;
  copy->marks = mh_mark_array_copy(spec->marks);
  copy->mask = spec->mask ? mh_water_mask_ref(spec->mask) : nullptr;
  copy->base_dem = spec->base_dem ? mh_base_dem_ref(spec->base_dem) : nullptr;
  copy->exemplar = spec->exemplar ? mh_exemplar_ref(spec->exemplar) : nullptr;
  return copy;
}

MhTerrainSpec *
mh_terrain_spec_ref(const MhTerrainSpec *spec) {
  return g_atomic_rc_box_acquire((MhTerrainSpec *)spec);
}

static void
clear_spec(void *data) {
  MhTerrainSpec *spec = data;
  g_ptr_array_unref(spec->marks);
  g_clear_pointer(&spec->base_dem, mh_base_dem_unref);
  g_clear_pointer(&spec->exemplar, mh_exemplar_unref);
  g_clear_pointer(&spec->mask, mh_water_mask_unref);
}

void
mh_terrain_spec_unref(MhTerrainSpec *spec) {
  g_atomic_rc_box_release_full(spec, clear_spec);
}

bool
mh_terrain_spec_equal_ignoring_marks(const MhTerrainSpec *a, const MhTerrainSpec *b) {
  return a->extent_x == b->extent_x && a->extent_y == b->extent_y && a->base_dem == b->base_dem &&
         a->mask == b->mask && a->exemplar == b->exemplar &&
         mh_settings_equal(mh_terrain_spec_settings, a, b);
}

bool
mh_terrain_spec_equal(const MhTerrainSpec *a, const MhTerrainSpec *b) {
  bool is_equal = mh_terrain_spec_equal_ignoring_marks(a, b) && a->marks->len == b->marks->len;
  for (guint i = 0; is_equal && i < a->marks->len; i++)
    is_equal = a->marks->pdata[i] == b->marks->pdata[i];
  return is_equal;
}

/* Advances `index` past the next mark that affects heights, and returns that mark or nullptr. */
static const MhMark *
find_next_height_mark(const MhTerrainSpec *spec, guint *index) {
  while (*index < spec->marks->len) {
    const MhMark *mark = spec->marks->pdata[(*index)++];
    if (mh_mark_affects_heights(mark))
      return mark;
  }
  return nullptr;
}

bool
mh_terrain_spec_equal_ignoring_cover(const MhTerrainSpec *a, const MhTerrainSpec *b) {
  for (guint i = 0, j = 0;;) {
    const MhMark *mark = find_next_height_mark(a, &i);
    if (mark != find_next_height_mark(b, &j))
      return false;
    if (!mark)
      return mh_terrain_spec_equal_ignoring_marks(a, b);
  }
}

double
mh_terrain_spec_get_default_relief(const MhTerrainSpec *spec) {
  return MIN(MH_DEFAULT_RELIEF_RATIO * mh_terrain_spec_get_max_extent(spec), MAX_DEFAULT_RELIEF);
}

double
mh_terrain_spec_get_exemplar_scale(const MhTerrainSpec *spec) {
  if (spec->base_dem)
    return 1;
  double extent_ratio =
      mh_terrain_spec_get_max_extent(spec) / mh_exemplar_get_max_extent(spec->exemplar);
  return mh_value_or(spec->landform_scale, MIN(extent_ratio / MIN_EXEMPLAR_FRACTION, 1));
}

double
mh_terrain_spec_get_exemplar_relief(const MhTerrainSpec *spec) {
  const MhExemplarStatistics *statistics = &spec->exemplar->statistics;
  double scale = mh_terrain_spec_get_exemplar_scale(spec);
  /* A map narrower than one main valley does not reach from its floor to its divides. */
  double valley_count = mh_terrain_spec_get_max_extent(spec) / (scale * statistics->valley_spacing);
  return MIN(scale * statistics->relief * pow(MIN(valley_count, 1), 0.8), MH_MAX_HEIGHT);
}

double
mh_terrain_spec_get_relief(const MhTerrainSpec *spec) {
  if (!isnan(spec->relief))
    return spec->relief;
  if (mh_terrain_spec_uses_exemplar(spec) && !spec->base_dem)
    return mh_terrain_spec_get_exemplar_relief(spec);
  return spec->method == MH_METHOD_ERODED && !spec->base_dem
             ? mh_terrain_spec_get_landform_relief(spec)
             : mh_terrain_spec_get_default_relief(spec);
}

MhTerrainSpec
mh_terrain_spec_resolve_exemplar(const MhTerrainSpec *spec) {
  MhTerrainSpec resolved = *spec;
  if (!mh_terrain_spec_uses_exemplar(spec))
    return resolved;
  resolved.relief = mh_terrain_spec_get_relief(spec);
  resolved.landform_scale = mh_terrain_spec_get_exemplar_scale(spec);
  resolved.valley_spacing = spec->exemplar->statistics.valley_spacing;
  resolved.hillslope_length = spec->exemplar->statistics.hillslope_length;
  resolved.roughness = mh_settings_find(mh_terrain_spec_settings, "roughness")->default_value;
  resolved.sediment = resolved.strata = resolved.glaciers = resolved.mesas = 0;
  resolved.folds = resolved.faults = resolved.dunes = resolved.karst = 0;
  return resolved;
}

double
mh_terrain_spec_get_default_mark_height(const MhTerrainSpec *spec, const MhMarkClass *mark_class,
                                        double surface_height, double radius) {
  double dry_height = fmax(surface_height, spec->sea_level + 1); /* fmax() ignores a NaN. */
  return mark_class && mark_class->get_default_height
             ? mark_class->get_default_height(dry_height, radius, mh_terrain_spec_get_relief(spec))
             : ceil(dry_height);
}

float
mh_terrain_spec_sample_shore_distance(const MhTerrainSpec *spec, float x, float y) {
  MhShoreSampler sampler = mh_water_mask_get_sampler(spec->mask, spec->extent_x, spec->extent_y);
  return mh_shore_sampler_get_distance(&sampler, x, y);
}

void
mh_terrain_spec_add_mark(MhTerrainSpec *spec, MhMark *mark) {
  g_ptr_array_add(spec->marks, mark);
  /* Below the minimum of a DEM, so that only the mark is flooded. */
  if (mark->mark_class->is_sea && isnan(spec->sea_level))
    spec->sea_level =
        spec->base_dem ? floorf(mh_grid_compute_range(spec->base_dem->heights).min) - 1 : 0;
}

MhWaterMask *
mh_terrain_spec_unshare_mask(MhTerrainSpec *spec) {
  g_autoptr(MhWaterMask) shared = spec->mask;
  spec->mask = mh_water_mask_copy(shared);
  return spec->mask;
}

void
mh_terrain_spec_transform_marks(MhTerrainSpec *spec, MhMapTransform transform) {
  mh_mark_array_transform(spec->marks, transform);
  if (spec->mask)
    mh_mark_array_transform(mh_terrain_spec_unshare_mask(spec)->holes, transform);
}

MhMapTransform
mh_terrain_spec_set_extent(MhTerrainSpec *spec, double extent_x, double extent_y,
                           bool scale_marks) {
  if (spec->base_dem)
    extent_y = spec->extent_y * extent_x / spec->extent_x;
  MhMapTransform transform = {.scale_x = 1, .scale_y = 1};
  if (scale_marks || spec->mask || spec->base_dem) {
    transform.scale_x = extent_x / spec->extent_x;
    transform.scale_y = extent_y / spec->extent_y;
  } else {
    transform.offset_x = (extent_x - spec->extent_x) / 2;
    transform.offset_y = (extent_y - spec->extent_y) / 2;
  }
  if (extent_x == spec->extent_x && extent_y == spec->extent_y)
    return transform;
  spec->extent_x = extent_x;
  spec->extent_y = extent_y;
  mh_terrain_spec_transform_marks(spec, transform);
  g_autoptr(MhBaseDem) old_dem = spec->base_dem;
  if (old_dem)
    spec->base_dem = mh_base_dem_copy_scaled(old_dem, mh_terrain_spec_get_max_extent(spec));
  return transform;
}

void
mh_terrain_spec_set_exemplar(MhTerrainSpec *spec, const MhExemplar *exemplar) {
  g_autoptr(MhExemplar) old_exemplar = spec->exemplar;
  spec->exemplar = exemplar ? mh_exemplar_ref(exemplar) : nullptr;
  if (exemplar)
    spec->method = MH_METHOD_ERODED;
  if (exemplar && !spec->base_dem)
    spec->relief = NAN;
}

void
mh_terrain_spec_set_mask(MhTerrainSpec *spec, const MhWaterMask *mask) {
  MhWaterMask *old_mask = spec->mask;
  spec->mask = mask ? mh_water_mask_ref(mask) : nullptr;
  g_clear_pointer(&old_mask, mh_water_mask_unref);
  if (mask && isnan(spec->sea_level))
    spec->sea_level = 0;
  for (guint i = 0; i < spec->marks->len; i++)
    if (((const MhMark *)spec->marks->pdata[i])->is_under_mask) {
      g_autoptr(MhMark) shared = spec->marks->pdata[i];
      MhMark *copy = spec->marks->pdata[i] = mh_mark_copy(shared);
      copy->is_under_mask = false;
    }
}

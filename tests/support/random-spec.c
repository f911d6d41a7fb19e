#include "support/random-spec.h"

#include "terrain/marks/registry.h"
#include "terrain/model/mark-geometry.h"

static MhMark *
create_random_mark(GRand *random, const MhTerrainSpec *spec, MhMarkKind kind) {
  double max_extent = mh_terrain_spec_get_max_extent(spec);
  double relief = mh_terrain_spec_get_relief(spec);
  double radius =
      max_extent *
      g_rand_double_range(random, 0.022, kind == MH_MARK_PEAK || kind == MH_MARK_SEA ? 0.11 : 0.05);
  int point_count = g_rand_int_range(random, kind == MH_MARK_VALLEY ? 3 : 1,
                                     kind == MH_MARK_LAKE || kind == MH_MARK_PLATEAU ? 3 : 5);
  MhMarkPoint points[4] = {
      {g_rand_double(random) * spec->extent_x, g_rand_double(random) * spec->extent_y, 1}};
  double heading = g_rand_double_range(random, 0, 2 * G_PI);
  for (int i = 1; i < point_count; i++) {
    double length = radius * g_rand_double_range(random, kind == MH_MARK_VALLEY ? 2 : 1,
                                                 kind == MH_MARK_VALLEY ? 4 : 2);
    heading += g_rand_double_range(random, -0.7, 0.7);
    points[i] = (MhMarkPoint){points[i - 1].x + length * cos(heading),
                              points[i - 1].y + length * sin(heading), 1};
  }
  MhMark *mark = mh_mark_new_for_class(mh_get_mark_class(kind), points, point_count);
  mark->radius = radius;
  if (mark->mark_class->has_height)
    mark->height = round(relief * (kind == MH_MARK_PEAK ? g_rand_double_range(random, 0.6, 3.5)
                                                        : g_rand_double_range(random, 0.1, 0.9)));
  return mark;
}

static bool
is_placeable(const MhTerrainSpec *spec, const MhMark *mark) {
  g_autoptr(MhMarkGeometry) geometry = mh_mark_geometry_new(mark, 0);
  g_autoptr(GArray) samples = mh_mark_geometry_sample_path(geometry, 0.25F);
  const MhMarkBounds *bounds = &geometry->bounds;
  bool is_valid = bounds->min_x >= 0 && bounds->min_y >= 0 && bounds->max_x <= spec->extent_x &&
                  bounds->max_y <= spec->extent_y;
  for (guint i = 0; is_valid && i < spec->marks->len; i++) {
    g_autoptr(MhMarkGeometry) other = mh_mark_geometry_new(spec->marks->pdata[i], 0);
    for (guint j = 0; j < samples->len; j++) {
      MhDisc disc = g_array_index(samples, MhPathSample, j).disc;
      is_valid &= mh_mark_geometry_get_distance(other, disc.x, disc.y, MH_UNBOUNDED) *
                      other->bounds.max_radius >
                  1.5F * (other->bounds.max_radius + disc.radius);
    }
  }
  return is_valid;
}

MhTerrainSpec *
create_random_spec(guint32 seed) {
  static const double extents[] = {1000, 4032, 30000, 30000, 200000, 1000000};
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  MhTerrainSpec *spec = mh_terrain_spec_new();
  spec->seed = seed;
  spec->resolution = 385;
  spec->base_shape =
      g_rand_boolean(random) ? MH_BASE_SHAPE_INLAND : (MhBaseShape)g_rand_int_range(random, 0, 4);
  spec->extent_x = spec->extent_y = extents[g_rand_int_range(random, 0, G_N_ELEMENTS(extents))];
  if (g_rand_boolean(random))
    *(g_rand_boolean(random) ? &spec->extent_x : &spec->extent_y) *=
        g_rand_int_range(random, 50, 100) / 100.0;
  for (int attempt = 0; attempt < 24; attempt++) {
    g_autoptr(MhMark) mark =
        create_random_mark(random, spec, (MhMarkKind)g_rand_int_range(random, 0, MH_MARK_LAND + 1));
    if (is_placeable(spec, mark))
      g_ptr_array_add(spec->marks, g_steal_pointer(&mark));
  }
  return spec;
}

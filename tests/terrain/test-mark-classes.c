/* The registry of mark kinds, and the model rules that read it. */
#include "support/support.h"
#include "terrain/generate/generator.h"
#include "terrain/marks/conflict.h"
#include "terrain/marks/registry.h"
#include "terrain/marks/shape.h"

static void
test_classes_are_complete(void) {
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  for (MhMarkKind kind = 0; kind < MH_MARK_KIND_COUNT; kind++) {
    const MhMarkClass *mark_class = mh_get_mark_class(kind);
    g_test_message("mark kind %d", kind);
    g_assert_true(g_hash_table_add(names, (char *)mark_class->name));
    g_assert_nonnull(mark_class->label);
    g_assert_cmpint(mark_class->geometry_type, !=, 0);
    g_assert_true(mark_class->has_amount == (mark_class->amount_label && mark_class->amount_help));
    g_assert_true((mark_class->parameter_settings != nullptr) == (mark_class->parameters_size > 0));
    g_assert_nonnull(mark_class->tools[0].name);
    for (const MhMarkToolInfo *tool = mark_class->tools; tool->name; tool++)
      g_assert_true(tool->label && tool->undo_label && tool->hint && tool->radius_fraction > 0);

    g_assert_cmpfloat(mark_class->influence_radius, <=, MH_MAX_INFLUENCE_RADIUS);
    g_assert_cmpfloat(mark_class->breach_limit_radius, <=, MH_FEATURE_INDEX_RADIUS);
    bool has_constraint =
        mark_class->apply_constraint || mark_class->apply_bounds || mark_class->carve_channel;
    g_assert_true(has_constraint == (mark_class->is_overridden_by != nullptr));
    if (has_constraint || mark_class->apply_shape)
      g_assert_true(mh_mark_class_affects_heights(mark_class));
    if (mh_mark_class_has_upper_bound(mark_class))
      g_assert_true(mark_class->apply_bounds && mark_class->bounds_outline.outer_radius > 0);
  }
}

typedef struct {
  double max_grade;
} ExampleParameters;

static const MhSetting example_settings[] = {
    {.name = "max_grade",
     .type = MH_SETTING_REAL,
     .offset = offsetof(ExampleParameters, max_grade),
     .max = 1,
     .default_value = 0.125},
    {},
};

/* A kind without any hook. */
static const MhMarkClass example_class = {
    .kind = MH_MARK_KIND_COUNT,
    .geometry_type = MH_MARK_GEOMETRY_AREA,
    .has_height = true,
    .parameter_settings = example_settings,
    .parameters_size = sizeof(ExampleParameters),
    .influence_radius = 2,
};

static void
test_copy_has_its_own_parameters(void) {
  g_autoptr(MhMark) mark = mh_mark_new_for_class(&example_class, &(MhMarkPoint){0, 0, 1}, 1);
  ExampleParameters *parameters = mark->parameters;
  g_assert_cmpfloat(parameters->max_grade, ==, 0.125);
  parameters->max_grade = 0.25;
  g_autoptr(MhMark) copy = mh_mark_copy(mark);
  parameters->max_grade = 0.5;
  g_assert_cmpfloat(((ExampleParameters *)copy->parameters)->max_grade, ==, 0.25);
}

static void
test_missing_hooks_have_no_effect(void) {
  g_autoptr(MhTerrain) expected = test_generate_terrain(
      "{'size': 257, 'method': 'midpoint', 'marks': ["
      "{'kind': 'plateau', 'points': [[15000, 15000]], 'radius': 2000, 'height': 700}]}");
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_copy(expected->spec);
  MhMark *mark = mh_mark_new_for_class(&example_class, &(MhMarkPoint){15000, 15000, 1}, 1);
  mark->radius =
      200; /* Below the resolution of the coarse levels, which are regenerated per mark. */
  mark->height = 50;
  mh_terrain_spec_add_mark(spec, mark);
  g_autoptr(MhTerrain) actual = mh_terrain_generate(spec, nullptr);
  g_assert_null(actual->surface.lake_levels);
  g_assert_cmpfloat(test_compute_rms_difference(actual->surface.heights, expected->surface.heights),
                    <, 0.1);
  g_autoptr(GArray) conflicts = mh_terrain_spec_find_conflicts(spec);
  g_assert_cmpuint(conflicts->len, ==, 0);
}

static void
add_point_mark(MhTerrainSpec *spec, MhMarkKind kind) {
  mh_terrain_spec_add_mark(
      spec, mh_mark_new_for_class(mh_get_mark_class(kind), &(MhMarkPoint){0, 0, 1}, 1));
}

static void
test_sea_mark_sets_sea_level(void) {
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_new();
  spec->sea_level = NAN;
  add_point_mark(spec, MH_MARK_LAND);
  g_assert_true(isnan(spec->sea_level));
  add_point_mark(spec, MH_MARK_SEA);
  g_assert_cmpfloat(spec->sea_level, ==, 0);

  spec->sea_level = NAN;
  spec->base_dem =
      mh_base_dem_new(mh_grid_new_filled(mh_grid_geometry_from_extent(100, 100, 33), 250.5F));
  add_point_mark(spec, MH_MARK_SEA);
  g_assert_cmpfloat(spec->sea_level, ==, 249);

  spec->sea_level = 12;
  add_point_mark(spec, MH_MARK_SEA);
  g_assert_cmpfloat(spec->sea_level, ==, 12);
}

static void
test_default_heights(void) {
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_new();
  const MhMarkClass *lake = mh_get_mark_class(MH_MARK_LAKE);
  const MhMarkClass *peak = mh_get_mark_class(MH_MARK_PEAK);
  g_assert_cmpfloat(mh_terrain_spec_get_default_mark_height(spec, lake, 99.2, 1000), ==, 100);
  g_assert_cmpfloat(mh_terrain_spec_get_default_mark_height(spec, lake, -50, 1000), ==, 1);
  g_assert_cmpfloat(mh_terrain_spec_get_default_mark_height(spec, peak, 100, 1000), ==, 650);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/mark-classes/classes-are-complete", test_classes_are_complete);
  g_test_add_func("/mark-classes/copy-has-its-own-parameters", test_copy_has_its_own_parameters);
  g_test_add_func("/mark-classes/missing-hooks-have-no-effect", test_missing_hooks_have_no_effect);
  g_test_add_func("/mark-classes/sea-mark-sets-sea-level", test_sea_mark_sets_sea_level);
  g_test_add_func("/mark-classes/default-heights", test_default_heights);
  return test_run_all();
}

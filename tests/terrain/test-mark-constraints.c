/* The guarantees of docs/marks.md, for each method. */
#include "support/mark-constraints.h"
#include "support/random-spec.h"
#include "support/support.h"
#include "terrain/generate/generator.h"
#include "terrain/marks/registry.h"

static const MhEnumValue *
get_methods(void) {
  return mh_settings_find(mh_terrain_spec_settings, "method")->enum_values;
}

static void
check_constraints(const MhTerrain *terrain, const char *description) {
  g_autofree char *violation = find_violated_constraint(terrain->spec, terrain->surface.heights);
  if (violation)
    test_report_failure("%s, seed %d, %d columns: %s", description, (int)terrain->spec->seed,
                        terrain->surface.heights->geometry.column_count, violation);
}

/* With -m thorough, this tests many more seeds. */
static void
test_random_specs(gconstpointer method) {
  static const int export_resolutions[] = {385, 513, 600};
  for (guint32 seed = 1; seed <= (g_test_thorough() ? 400 : 12); seed++) {
    g_autoptr(MhTerrainSpec) spec = create_random_spec(seed);
    spec->method = (MhMethod)GPOINTER_TO_INT(method);
    g_autoptr(MhTerrain) terrain = mh_terrain_generate(spec, nullptr);
    g_autoptr(MhTerrain) exported =
        mh_terrain_generate_at_resolution(terrain, export_resolutions[seed % 3], nullptr);
    check_constraints(exported, "random spec");
  }
}

/* Marks whose influence overlaps, as on a typical map. */
static void
test_adjacent_marks(gconstpointer method) {
  for (int seed = 1; seed <= (g_test_thorough() ? 100 : 4); seed++) {
    g_autoptr(MhTerrain) terrain = test_generate_terrain(
        "{'extent': [12000, 9000], 'size': 400, 'seed': %d, 'method': '%s', 'marks': ["
        "{'kind': 'sea', 'points': [[0, 9000], [6000, 8600], [12000, 9000]], 'radius': 1200},"
        "{'kind': 'peak', 'points': [[1500, 2000], [4000, 1500], [6000, 2200]], 'radius': 1500, 'height': 1100},"
        "{'kind': 'peak', 'points': [[7500, 2000]], 'radius': 1200, 'height': 1300},"
        "{'kind': 'plateau', 'points': [[9000, 3000]], 'radius': 300, 'height': 600},"
        "{'kind': 'lake', 'points': [[4500, 5000]], 'radius': 400, 'height': 150},"
        "{'kind': 'lake', 'points': [[9500, 5800]], 'radius': 350, 'height': 90},"
        "{'kind': 'valley', 'points': [[3000, 3500], [4500, 5000], [5500, 8500]], 'radius': 450}]}",
        seed, get_methods()[GPOINTER_TO_INT(method)].name);
    check_constraints(terrain, "adjacent marks");
  }
}

static void
test_reference_specs(gconstpointer method) {
  g_autofree char *directory = test_find_shared_file(".");
  if (directory)
    test_check_command(
        "for spec in '%s'/sketches/*.json; do for size in 513 640; do "
        "molehill-cli export \"$spec\" h.r32 --method %s --size $size --seed $size && "
        "'%s/tools/check-marks' \"$spec\" h.r32 || exit 1; done; done",
        directory, get_methods()[GPOINTER_TO_INT(method)].name, directory);
}

static void
test_checker_detects_violations(void) {
  g_autoptr(MhTerrain) unmarked = test_generate_terrain("{'size': 129}");
  for (MhMarkKind kind = 0; kind < MH_MARK_LAND; kind++) {
    g_autoptr(MhTerrainSpec) spec = test_parse_spec(
        "{'marks': [{'kind': '%s', 'points': [[2000, 9000], [27000, 9000]], 'radius': 900, 'height': 3000}]}",
        mh_get_mark_class(kind)->name);
    g_autofree char *violation = find_violated_constraint(spec, unmarked->surface.heights);
    g_assert_nonnull(violation);
  }
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/mark-constraints/checker-detects-violations", test_checker_detects_violations);
  for (int i = 0; get_methods()[i].name; i++) {
    g_autofree char *random_path =
        g_strdup_printf("/mark-constraints/%s/random-specs", get_methods()[i].name);
    g_autofree char *adjacent_path =
        g_strdup_printf("/mark-constraints/%s/adjacent-marks", get_methods()[i].name);
    g_autofree char *reference_path =
        g_strdup_printf("/mark-constraints/%s/reference-specs", get_methods()[i].name);
    g_test_add_data_func(random_path, GINT_TO_POINTER(i), test_random_specs);
    g_test_add_data_func(adjacent_path, GINT_TO_POINTER(i), test_adjacent_marks);
    g_test_add_data_func(reference_path, GINT_TO_POINTER(i), test_reference_specs);
  }
  return test_run_all();
}

#include "editor/fixtures.h"

#include "support/support.h"

MhDocument *
test_create_document(const char *path) {
  g_autoptr(MhTerrainSpec) spec = test_parse_spec("{'size': 65, 'seed': 1}");
  g_autoptr(MhProject) project = mh_project_new(spec, nullptr);
  MhDocument *document = mh_document_new();
  mh_document_reset(document, project, path);
  TEST_WAIT_UNTIL(!mh_document_is_generating(document));
  return document;
}

MhTerrainSpec *
test_copy_spec_with_seed(MhDocument *document, gint64 seed) {
  MhTerrainSpec *spec = mh_terrain_spec_copy(mh_document_get_spec(document));
  spec->seed = seed;
  return spec;
}

void
test_commit_seed(MhDocument *document, gint64 seed) {
  g_autoptr(MhTerrainSpec) spec = test_copy_spec_with_seed(document, seed);
  mh_document_commit_edit(document, "Seed", spec, nullptr, false);
}

static void
increment_count(int *count) {
  ++*count;
}

void
test_count_signal(gpointer instance, const char *signal_name, int *count) {
  g_signal_connect_swapped(instance, signal_name, G_CALLBACK(increment_count), count);
}

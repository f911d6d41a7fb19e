#include "editor/autosave.h"
#include "editor/fixtures.h"
#include "support/support.h"

#include <glib/gstdio.h>

/* Longer than any test, so that only mh_autosave_flush() writes. */
constexpr guint LONG_DELAY_MS = 3600 * 1000;

#define ROOT_DIRECTORY ".state/molehill/unsaved"

static bool
has_autosave_directory(void) {
  g_autofree char *names = test_list_files(ROOT_DIRECTORY, "*");
  return *names != '\0';
}

static guint
count_stale_autosaves(void) {
  g_autoptr(GPtrArray) stale_autosaves = mh_autosave_claim_stale();
  return stale_autosaves->len;
}

/* Writes an unlocked autosave, as after a crash. */
static void
write_stale_autosave(MhDocument *document) {
  g_autoptr(MhAutosave) autosave = mh_autosave_new(document, LONG_DELAY_MS);
  mh_autosave_flush(autosave);
}

static MhAutosave *
claim_only_stale_autosave(void) {
  g_autoptr(GPtrArray) stale_autosaves = mh_autosave_claim_stale();
  g_assert_cmpuint(stale_autosaves->len, ==, 1);
  return g_object_ref(stale_autosaves->pdata[0]);
}

/* A running write holds a reference, so this also waits for that. */
static void
release_autosave(MhAutosave *autosave) {
  static gpointer weak_pointer;
  weak_pointer = autosave;
  g_object_add_weak_pointer(G_OBJECT(autosave), &weak_pointer);
  g_object_unref(autosave);
  TEST_WAIT_UNTIL(!weak_pointer);
}

static void
test_background_write(void) {
  g_autoptr(MhDocument) document = test_create_document("map.molehill");
  MhAutosave *autosave = mh_autosave_new(document, 1);
  test_commit_seed(document, 2);
  TEST_WAIT_UNTIL(has_autosave_directory() && !mh_document_is_generating(document));
  g_assert_cmpuint(count_stale_autosaves(), ==, 0); /* Its owner holds the lock. */
  release_autosave(autosave);

  g_autoptr(MhAutosave) stale = claim_only_stale_autosave();
  g_assert_cmpuint(count_stale_autosaves(), ==, 0);
  g_autofree char *expected_origin = g_canonicalize_filename("map.molehill", nullptr);
  g_assert_cmpstr(mh_autosave_get_origin(stale), ==, expected_origin);
  g_autoptr(MhProject) project = test_load_project(mh_autosave_get_path(stale));
  g_assert_cmpint(project->spec->seed, ==, 2);
  mh_autosave_discard(stale);
  g_assert_false(has_autosave_directory());
}

static void
test_pending_edit(void) {
  g_autoptr(MhDocument) document = test_create_document(nullptr);
  write_stale_autosave(document);
  g_assert_false(has_autosave_directory());

  g_autoptr(MhTerrainSpec) spec = test_copy_spec_with_seed(document, 2);
  mh_document_set_pending_spec(document, spec);
  write_stale_autosave(document);
  g_autoptr(MhAutosave) stale = claim_only_stale_autosave();
  g_assert_cmpstr(mh_autosave_get_origin(stale), ==, "Untitled");
  g_autoptr(MhProject) project = test_load_project(mh_autosave_get_path(stale));
  g_assert_cmpint(project->spec->seed, ==, 2);
  mh_autosave_discard(stale);
  TEST_WAIT_UNTIL(!mh_document_is_generating(document));
}

static void
test_removal(void) {
  g_autoptr(MhDocument) document = test_create_document(nullptr);
  g_autoptr(MhAutosave) autosave = mh_autosave_new(document, LONG_DELAY_MS);
  test_commit_seed(document, 2);
  mh_autosave_flush(autosave);
  g_assert_true(has_autosave_directory());
  mh_document_undo(document);
  g_assert_false(has_autosave_directory());

  mh_document_redo(document);
  mh_autosave_flush(autosave);
  g_assert_true(has_autosave_directory());
  g_autoptr(MhProject) project = mh_document_dup_project(document);
  mh_document_mark_saved(document, project, "map.molehill");
  g_assert_false(has_autosave_directory());
  TEST_WAIT_UNTIL(!mh_document_is_generating(document));
}

static void
test_adoption(void) {
  g_autoptr(MhDocument) document = test_create_document(nullptr);
  g_autoptr(MhProject) saved = mh_document_dup_project(document);
  g_assert_true(mh_project_save(saved, "stamped.molehill", nullptr));
  mh_document_mark_saved(document, saved, "stamped.molehill");
  test_commit_seed(document, 2);
  write_stale_autosave(document);

  MhAutosave *stale = claim_only_stale_autosave();
  MhFileStamp stamp = mh_autosave_get_origin_stamp(stale);
  g_assert_cmpstr(stamp.checksum, ==, saved->stamp.checksum);
  g_autoptr(MhAutosave) autosave = mh_autosave_new(document, LONG_DELAY_MS);
  mh_autosave_adopt_stale(autosave, stale);
  release_autosave(stale);
  g_assert_true(has_autosave_directory());
  g_assert_cmpuint(count_stale_autosaves(), ==, 0);
  mh_autosave_discard(autosave);
  g_assert_false(has_autosave_directory());
  TEST_WAIT_UNTIL(!mh_document_is_generating(document));
}

static void
test_failure_signal(void) {
  /* A file in place of the directory makes every write fail. */
  g_assert_cmpint(g_mkdir_with_parents(".state/molehill", 0700), ==, 0);
  (void)g_rmdir(ROOT_DIRECTORY);
  test_write_file(ROOT_DIRECTORY, "");
  static int failure_count;
  g_autoptr(MhDocument) document = test_create_document(nullptr);
  MhAutosave *autosave = mh_autosave_new(document, 1);
  test_count_signal(autosave, "failed", &failure_count);
  test_commit_seed(document, 2);
  TEST_WAIT_UNTIL(failure_count > 0);
  test_commit_seed(document, 3);
  TEST_WAIT_UNTIL(!mh_document_is_generating(document));

  g_assert_cmpint(g_unlink(ROOT_DIRECTORY), ==, 0);
  TEST_WAIT_UNTIL(has_autosave_directory());
  g_assert_cmpint(failure_count, ==, 1);
  mh_autosave_discard(autosave);
  release_autosave(autosave);
  g_assert_false(has_autosave_directory());
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/autosave/is-written-and-locked", test_background_write);
  g_test_add_func("/autosave/includes-pending-edit", test_pending_edit);
  g_test_add_func("/autosave/is-removed-by-undo-and-save", test_removal);
  g_test_add_func("/autosave/adoption-keeps-lock", test_adoption);
  g_test_add_func("/autosave/failure-is-signalled-once-and-retried", test_failure_signal);
  return test_run_all();
}

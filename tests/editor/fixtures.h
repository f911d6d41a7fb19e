/* Documents for the tests of the editor's state. */
#pragma once

#include "editor/document.h"

/* Returns a small document whose terrain has been generated. `path` may be nullptr. */
MhDocument *test_create_document(const char *path);

/* Returns a copy of the document's spec with another seed. */
MhTerrainSpec *test_copy_spec_with_seed(MhDocument *document, gint64 seed);

void test_commit_seed(MhDocument *document, gint64 seed);

/* Increments `count` at each emission of `signal_name`. */
void test_count_signal(gpointer instance, const char *signal_name, int *count);

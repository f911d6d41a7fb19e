#include "app/dialogs/seed-dialog.h"

#include "app/widgets/modal-dialog.h"
#include "app/widgets/thumbnail-grid.h"
#include "base/i18n.h"
#include "editor/random-seed.h"

constexpr int SEED_COUNT = 9;

/* In pixels. */
constexpr int MIN_THUMBNAIL_WIDTH = 168;
constexpr int MAX_THUMBNAIL_WIDTH = 290;
constexpr int MIN_THUMBNAIL_HEIGHT = 56;
constexpr int MAX_THUMBNAIL_HEIGHT = 168;

typedef struct {
  MhDocument *document;
  MhThumbnailGrid *grid;
  gint64 seeds[SEED_COUNT]; /* The first is the current seed, for comparison. */
} SeedDialog;

static MhTerrainSpec *
create_spec(const SeedDialog *self, int seed_index) {
  MhTerrainSpec *spec = mh_terrain_spec_copy(mh_document_get_spec(self->document));
  spec->seed = self->seeds[seed_index];
  return spec;
}

static void
show_random_seeds(SeedDialog *self) {
  g_autoptr(MhProject) project = mh_document_dup_project(self->document);
  gint64 current_seed = project->spec->seed;
  gint64 base_seed = mh_generate_random_seed(current_seed);
  for (int i = 0; i < SEED_COUNT; i++) {
    self->seeds[i] = i == 0 ? current_seed : base_seed + i;
    g_autoptr(MhTerrainSpec) spec = create_spec(self, i);
    g_autofree char *number = g_strdup_printf("%" G_GINT64_FORMAT, spec->seed);
    g_autofree char *label = g_strdup_printf(i == 0 ? _("%s (in use)") : "%s", number);
    mh_project_set_spec(project, spec);
    mh_thumbnail_grid_set_item(self->grid, i, label, project);
  }
}

static void
accepted_cb(SeedDialog *self) {
  g_autoptr(MhTerrainSpec) spec =
      create_spec(self, mh_thumbnail_grid_get_selected_index(self->grid));
  mh_document_commit_edit(self->document, _("New Seed"), spec, nullptr, false);
}

void
mh_seed_dialog_present(GtkWindow *parent, MhDocument *document) {
  const MhTerrainSpec *spec = mh_document_get_spec(document);
  int width = (int)CLAMP(MAX_THUMBNAIL_HEIGHT * spec->extent_x / spec->extent_y,
                         MIN_THUMBNAIL_WIDTH, MAX_THUMBNAIL_WIDTH);
  int height = (int)CLAMP(width * spec->extent_y / spec->extent_x, MIN_THUMBNAIL_HEIGHT,
                          MAX_THUMBNAIL_HEIGHT);
  MhModalDialog *dialog = mh_modal_dialog_new(parent, _("Choose a Seed"), _("_Use"));
  SeedDialog *self = g_new(SeedDialog, 1);
  *self = (SeedDialog){.document = document,
                       .grid = mh_thumbnail_grid_new(SEED_COUNT, width, height, false)};
  mh_modal_dialog_set_state(dialog, self, g_free);
  g_signal_connect_swapped(dialog, "accepted", G_CALLBACK(accepted_cb), self);
  g_signal_connect_swapped(self->grid, "activated", G_CALLBACK(mh_modal_dialog_accept), dialog);
  mh_modal_dialog_add_column(dialog, GTK_WIDGET(self->grid));
  GtkWidget *more_button = gtk_button_new_with_mnemonic(_("_More"));
  g_signal_connect_swapped(more_button, "clicked", G_CALLBACK(show_random_seeds), self);
  mh_modal_dialog_add_button(dialog, more_button);
  show_random_seeds(self);
  gtk_window_present(GTK_WINDOW(dialog));
}

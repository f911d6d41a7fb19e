#include "app/window/image-controller.h"

#include "app/common/file-dialogs.h"
#include "app/dialogs/water-mask-dialog.h"
#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "dem/dataset.h"
#include "project/input-files.h"
#include "project/mask-import.h"

struct MhImageController {
  GtkWindow *parent;
  MhDocument *document;
  MhTaskTracker *task_tracker;
  MhToolManager *tool_manager;
  AdwToastOverlay *toast_overlay;
  MhImageUse chooser_use; /* Of the modal file chooser that was shown last. */
};

typedef struct {
  MhTask task;
  MhImageController *controller;
  char *path;
  MhImageUse use;
  MhWaterMask *mask;
  MhReferenceImage *reference_image;
  MhTerrainSpec *stamp_spec;
  MhWaterMaskDialogInput dialog_input; /* Has an image if the user must choose sea points. */
} LoadTask;

MhImageController *
mh_image_controller_new(GtkWindow *parent, MhDocument *document, MhTaskTracker *task_tracker,
                        MhToolManager *tool_manager, AdwToastOverlay *toast_overlay) {
  MhImageController *self = g_new(MhImageController, 1);
  *self = (MhImageController){.parent = parent,
                              .document = document,
                              .task_tracker = task_tracker,
                              .tool_manager = tool_manager,
                              .toast_overlay = toast_overlay};
  return self;
}

void
mh_image_controller_free(MhImageController *self) {
  g_free(self);
}

static void
read_stamp(LoadTask *load) {
  MhTask *task = &load->task;
  g_autoptr(MhDem) dem =
      mh_dem_open((const char *[]){load->path, nullptr}, nullptr, task->progress, &task->error);
  if (dem && mh_dem_analyse(dem, nullptr, task->progress, &task->error))
    load->stamp_spec = mh_dem_import_region(dem, mh_dem_get_metadata(dem)->default_region, nullptr,
                                            nullptr, task->progress, &task->error);
}

static void
decode_mask(LoadTask *load, GBytes *contents) {
  GError **error = &load->task.error;
  load->mask = mh_water_mask_import(contents, load->path, nullptr, error);
  if (g_error_matches(*error, MH_MASK_ERROR, MH_MASK_ERROR_AMBIGUOUS))
    g_clear_error(error);
  if (*error || (load->mask && load->use == MH_IMAGE_USE_WATER_MASK))
    return;
  MhWaterMaskDialogInput *input = &load->dialog_input;
  input->path = load->path;
  input->contents = g_bytes_ref(contents);
  input->image =
      mh_decode_image_with_size(contents, MH_WATER_MASK_PREVIEW_SIZE, &input->size, error);
  input->automatic_mask = load->mask;
}

static void
read_image(MhTask *task) {
  LoadTask *load = (LoadTask *)task;
  if (load->use == MH_IMAGE_USE_STAMP) {
    read_stamp(load);
    return;
  }
  g_autoptr(GBytes) contents = mh_file_read(load->path, &task->error);
  if (contents && load->use == MH_IMAGE_USE_REFERENCE)
    load->reference_image = mh_reference_image_decode(contents, false, &task->error);
  else if (contents)
    decode_mask(load, contents);
  if (load->reference_image)
    mh_input_files_record_image(load->reference_image->png, load->path);
  mh_error_prefix_path(&task->error, load->path);
}

/* Describes how the sea was detected, with a button that opens the water mask dialog. */
static void
show_mask_toast(const MhImageController *self, const MhWaterMask *mask, const char *path) {
  g_autofree char *description = mh_water_mask_describe(mask);
  AdwToast *toast = adw_toast_new(description);
  adw_toast_set_button_label(toast, _("Choose the Sea"));
  adw_toast_set_action_name(toast, "win.choose-sea");
  adw_toast_set_action_target_value(toast, g_variant_new_bytestring(path));
  adw_toast_overlay_add_toast(self->toast_overlay, toast);
}

static void
apply_image(const MhImageController *self, const LoadTask *load) {
  mh_tool_manager_finish_drag(self->tool_manager);
  if (load->dialog_input.image) {
    mh_water_mask_dialog_present(self->parent, self->document, &load->dialog_input);
  } else if (load->mask) {
    mh_document_commit_water_mask(self->document, _("Load Water Mask"), load->mask);
    show_mask_toast(self, load->mask, load->path);
  } else if (load->reference_image) {
    mh_document_commit_reference_image(self->document, _("Load Reference Image"),
                                       load->reference_image);
  } else {
    const MhBaseDem *stamp = load->stamp_spec->base_dem;
    mh_tool_manager_set_stamp(self->tool_manager, stamp->heights, stamp->source_names[0]);
  }
}

static void
finish_load(MhTask *task, gpointer) {
  const LoadTask *load = (const LoadTask *)task;
  if (!task->error)
    apply_image(load->controller, load);
  mh_task_tracker_end_task(load->controller->task_tracker, task, _("Could Not Open"));
}

static void
clear_load_task(MhTask *task) {
  LoadTask *load = (LoadTask *)task;
  g_free(load->path);
  g_clear_pointer(&load->mask, mh_water_mask_unref);
  g_clear_pointer(&load->reference_image, mh_reference_image_unref);
  g_clear_pointer(&load->stamp_spec, mh_terrain_spec_unref);
  g_clear_pointer(&load->dialog_input.contents, g_bytes_unref);
  g_clear_pointer(&load->dialog_input.image, mh_image_free);
}

void
mh_image_controller_load_image(MhImageController *self, const char *path, MhImageUse use) {
  LoadTask load = {.task = {.run = read_image, .finish = finish_load, .clear = clear_load_task},
                   .controller = self,
                   .path = g_strdup(path),
                   .use = use};
  mh_task_tracker_start_task(self->task_tracker, &load.task, sizeof load, _("Reading"));
}

static void
paths_chosen_cb(const char *const *paths, gpointer controller) {
  MhImageController *self = controller;
  mh_image_controller_load_image(self, paths[0], self->chooser_use);
}

void
mh_image_controller_choose_image(MhImageController *self, MhImageUse use) {
  static const char *const TITLES[] = {
      [MH_IMAGE_USE_WATER_MASK] = N_("Load Water Mask"),
      [MH_IMAGE_USE_MANUAL_WATER_MASK] = N_("Load Water Mask"),
      [MH_IMAGE_USE_REFERENCE] = N_("Load Reference Image"),
      [MH_IMAGE_USE_STAMP] = N_("Load Stamp"),
  };
  self->chooser_use = use;
  mh_choose_files_to_open(self->parent, _(TITLES[use]),
                          use == MH_IMAGE_USE_STAMP ? MH_FILE_FILTER_HEIGHTMAP
                                                    : MH_FILE_FILTER_IMAGE,
                          paths_chosen_cb, self);
}

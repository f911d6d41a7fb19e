#include "app/window/map-transform-task.h"

#include "base/error.h"
#include "base/i18n.h"

typedef struct {
  MhTask task;
  MhTaskTracker *task_tracker;
  MhToolManager *tool_manager;
  const char *undo_label;
  MhProject *project;
  MhTerrainSpec *spec;
  MhMapTransform transform;
  guint revision; /* Of the document when the task started. */
} TransformTask;

static void
transform_project(MhTask *task) {
  const TransformTask *self = (const TransformTask *)task;
  mh_project_set_transformed_spec(self->project, self->spec, self->transform);
}

static void
finish_transform(MhTask *task, gpointer) {
  const TransformTask *self = (const TransformTask *)task;
  MhDocument *document = mh_tool_manager_get_document(self->tool_manager);
  mh_tool_manager_finish_drag(self->tool_manager);
  if (self->revision == mh_document_get_revision(document))
    mh_document_commit_edit(document, self->undo_label, self->project->spec,
                            &self->project->edit_state, false);
  else
    mh_set_failure(&task->error, _("the map was edited during the operation and is unchanged"));
  mh_task_tracker_end_task(self->task_tracker, task, self->undo_label);
}

static void
clear_transform_task(MhTask *task) {
  TransformTask *self = (TransformTask *)task;
  mh_project_free(self->project);
  mh_terrain_spec_unref(self->spec);
}

void
mh_map_transform_task_start(MhTaskTracker *task_tracker, MhToolManager *tool_manager,
                            const char *undo_label, const MhTerrainSpec *spec,
                            MhMapTransform transform) {
  MhDocument *document = mh_tool_manager_get_document(tool_manager);
  TransformTask self = {
      .task = {.run = transform_project, .finish = finish_transform, .clear = clear_transform_task},
      .task_tracker = task_tracker,
      .tool_manager = tool_manager,
      .undo_label = undo_label,
      .project = mh_document_dup_project(document),
      .spec = mh_terrain_spec_ref(spec),
      .transform = transform,
      .revision = mh_document_get_revision(document),
  };
  mh_task_tracker_start_task(task_tracker, &self.task, sizeof self, nullptr);
}

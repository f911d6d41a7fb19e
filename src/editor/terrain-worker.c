#include "editor/terrain-worker.h"

#include "editor/task.h"
#include "terrain/generate/generator.h"
#include "terrain/marks/conflict.h"
#include "terrain/sculpt/layer-resample.h"

typedef struct {
  MhTask task;
  MhTerrainWorker *worker; /* Holds a reference. */
  MhTerrainSpec *spec;
  MhTerrain *terrain;          /* If it is already known; else nullptr. */
  MhTerrain *previous_terrain; /* Blended into previews; may be nullptr. */
  MhEditState edit_state;
} GenerateTask;

typedef struct {
  MhTerrainResult result;
  MhTerrain *previous_terrain; /* For the previews of later requests; may be nullptr. */
} LevelResult;

/* Reference-counted, because a cancelled task outlives mh_terrain_worker_free(). Worker threads
 * use only the two caches. */
struct MhTerrainWorker {
  MhTerrainResultFunc result_func;
  void *user_data;
  MhLevelCache *level_cache;
  MhSculptCache *sculpt_cache;
  MhTerrain *previous_terrain;   /* At most MH_MAX_PREVIEW_RESOLUTION; may be nullptr. */
  MhTerrain *last_final_terrain; /* May be nullptr. */
  MhProgress *running_progress;  /* Of the task whose results are delivered; may be nullptr. */
  bool has_delivered;            /* Whether that task has delivered a result. */
  GenerateTask *queued;          /* Not yet started; may be nullptr. */
};

void
mh_terrain_result_clear(MhTerrainResult *result) {
  g_clear_pointer(&result->sculpt_scene, mh_sculpt_scene_free);
  g_clear_pointer(&result->conflicts, g_array_unref);
  g_clear_error(&result->memory_error);
}

static void
clear_worker(gpointer data) {
  MhTerrainWorker *worker = data;
  mh_level_cache_unref(worker->level_cache);
  mh_sculpt_cache_unref(worker->sculpt_cache);
}

static void
clear_generate_task(MhTask *task) {
  GenerateTask *request = (GenerateTask *)task;
  mh_terrain_spec_unref(request->spec);
  g_clear_pointer(&request->terrain, mh_terrain_unref);
  g_clear_pointer(&request->previous_terrain, mh_terrain_unref);
  mh_edit_state_clear(&request->edit_state);
  g_rc_box_release_full(request->worker, clear_worker);
}

static void
discard_queued_task(MhTerrainWorker *worker) {
  if (worker->queued)
    clear_generate_task(&worker->queued->task);
  g_clear_pointer(&worker->queued, g_free);
}

static void
start_queued_task(MhTerrainWorker *worker) {
  g_autofree GenerateTask *request = g_steal_pointer(&worker->queued);
  if (worker->previous_terrain)
    request->previous_terrain = mh_terrain_ref(worker->previous_terrain);
  g_clear_pointer(&worker->running_progress, mh_task_cancel_and_unref);
  worker->running_progress = mh_task_start(nullptr, &request->task, sizeof *request);
  worker->has_delivered = false;
}

static void
deliver_result(MhTask *task, gpointer data) {
  MhTerrainWorker *worker = ((GenerateTask *)task)->worker;
  g_autofree LevelResult *level = data;
  g_autoptr(MhTerrain) previous_terrain = level->previous_terrain;
  if (task->progress != worker->running_progress) {
    mh_terrain_result_clear(&level->result);
    return;
  }
  const MhSculptScene *sculpt_scene = level->result.sculpt_scene;
  worker->has_delivered = true;
  if (previous_terrain) {
    g_clear_pointer(&worker->previous_terrain, mh_terrain_unref);
    worker->previous_terrain = g_steal_pointer(&previous_terrain);
  }
  if (sculpt_scene->is_final) {
    g_clear_pointer(&worker->last_final_terrain, mh_terrain_unref);
    worker->last_final_terrain = mh_terrain_ref(sculpt_scene->terrain);
  }
  if (worker->queued)
    start_queued_task(worker);
  else if (sculpt_scene->is_final || level->result.memory_error)
    g_clear_pointer(&worker->running_progress, mh_progress_unref);
  worker->result_func(level->result, worker->user_data);
}

/* Takes ownership of `memory_error`, which may be nullptr. */
static void
post_terrain(GenerateTask *request, const MhTerrain *terrain, bool is_final, GError *memory_error) {
  const MhEditState *edit_state = &request->edit_state;
  /* A moving brush previews the same sculpt layer many times a second. */
  g_autoptr(MhSculptLayer) preview_layer =
      is_final
          ? nullptr
          : mh_sculpt_cache_resample_layer(request->worker->sculpt_cache, edit_state->sculpt_layer,
                                           &terrain->surface.heights->geometry);
  LevelResult *level = g_new0(LevelResult, 1);
  level->result = (MhTerrainResult){
      .sculpt_scene =
          mh_sculpt_scene_new(terrain, is_final ? edit_state->sculpt_layer : preview_layer,
                              &edit_state->appearance, is_final),
      .conflicts = mh_terrain_spec_find_conflicts(terrain->spec),
      .memory_error = memory_error,
  };
  bool is_previous_current =
      request->previous_terrain &&
      mh_terrain_spec_equal_ignoring_cover(request->previous_terrain->spec, terrain->spec);
  if (is_final && !is_previous_current)
    level->previous_terrain = mh_terrain_generate_at_resolution(
        terrain, MIN(terrain->spec->resolution, MH_MAX_PREVIEW_RESOLUTION), nullptr);
  mh_task_post_result(&request->task, deliver_result, level);
}

static void
post_preview(MhTerrain *preview, void *user_data) {
  /* Yields the CPU to the views, and gives a moving brush time to supersede this request. */
  constexpr gulong YIELD_INTERVAL_US = 10000;
  GenerateTask *request = user_data;
  post_terrain(request, preview, false, nullptr);
  if (!g_cancellable_is_cancelled(mh_progress_get_cancellable(request->task.progress)))
    g_usleep(YIELD_INTERVAL_US);
}

/* If memory is insufficient for the spec's resolution, posts coarse terrain and returns true. The
 * spec is unchanged, so the user can still save the project or reduce its resolution. */
static bool
post_fallback_terrain(GenerateTask *request) {
  constexpr int SCENE_BYTES_PER_SAMPLE = 14;
  constexpr int FALLBACK_RESOLUTION = 257;
  const MhTerrainSpec *spec = request->spec;
  GError *memory_error = nullptr;
  if (spec->resolution <= MH_MAX_PREVIEW_RESOLUTION ||
      mh_terrain_check_memory(spec, spec->resolution, SCENE_BYTES_PER_SAMPLE, &memory_error))
    return false;
  g_autoptr(MhTerrainSpec) coarse_spec = mh_terrain_spec_copy(spec);
  coarse_spec->resolution = FALLBACK_RESOLUTION;
  g_autoptr(MhTerrain) terrain = mh_terrain_generate(coarse_spec, nullptr);
  post_terrain(request, terrain, false, memory_error);
  return true;
}

static void
generate_terrain(MhTask *task) {
  GenerateTask *request = (GenerateTask *)task;
  if (request->terrain) {
    post_terrain(request, request->terrain, true, nullptr);
    return;
  }
  if (post_fallback_terrain(request))
    return;
  MhGenerateOptions options = {
      .cancellable = mh_progress_get_cancellable(task->progress),
      .level_cache = request->worker->level_cache,
      .preview_func = post_preview,
      .user_data = request,
      .previous_terrain = request->previous_terrain,
  };
  g_autoptr(MhTerrain) terrain = mh_terrain_generate(request->spec, &options);
  if (terrain)
    post_terrain(request, terrain, true, nullptr);
}

MhTerrainWorker *
mh_terrain_worker_new(MhTerrainResultFunc result_func, void *user_data) {
  MhTerrainWorker *worker = g_rc_box_new(MhTerrainWorker);
  *worker = (MhTerrainWorker){.result_func = result_func,
                              .user_data = user_data,
                              .level_cache = mh_level_cache_new(),
                              .sculpt_cache = mh_sculpt_cache_new()};
  return worker;
}

void
mh_terrain_worker_free(MhTerrainWorker *worker) {
  g_clear_pointer(&worker->running_progress, mh_task_cancel_and_unref);
  discard_queued_task(worker);
  g_clear_pointer(&worker->previous_terrain, mh_terrain_unref);
  g_clear_pointer(&worker->last_final_terrain, mh_terrain_unref);
  g_rc_box_release_full(worker, clear_worker);
}

/* Returns the last terrain under `spec` if they differ only in land cover; else nullptr. */
static MhTerrain *
reuse_last_terrain(const MhTerrainWorker *worker, const MhTerrainSpec *spec) {
  const MhTerrain *last = worker->last_final_terrain;
  if (!last || !mh_terrain_spec_equal_ignoring_cover(spec, last->spec))
    return nullptr;
  return mh_terrain_new(spec, last->generator_version, &last->surface, last->level,
                        last->level_heights);
}

void
mh_terrain_worker_request_terrain(MhTerrainWorker *worker, const MhTerrainSpec *spec,
                                  const MhTerrain *terrain, const MhEditState *edit_state) {
  discard_queued_task(worker);
  worker->queued = g_new(GenerateTask, 1);
  *worker->queued = (GenerateTask){
      .task = {.run = generate_terrain, .clear = clear_generate_task},
      .worker = g_rc_box_acquire(worker),
      .spec = mh_terrain_spec_ref(spec),
      .terrain = terrain ? mh_terrain_ref(terrain) : reuse_last_terrain(worker, spec),
      .edit_state = mh_edit_state_copy_refs(edit_state),
  };
  /* A cancelled task still delivers its first level, which then starts the queued task. Otherwise
   * a moving brush would supersede every task before it had a result. */
  if (worker->running_progress && !worker->has_delivered)
    mh_progress_cancel(worker->running_progress);
  else
    start_queued_task(worker);
}

bool
mh_terrain_worker_is_busy(const MhTerrainWorker *worker) {
  return worker->running_progress != nullptr;
}

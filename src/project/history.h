/* Undo and redo. Each entry holds a complete spec and edit state, which is cheap because entries
 * share their marks and sculpt tiles. */
#pragma once

#include "project/project.h"

typedef struct MhHistory MhHistory;

typedef struct {
  size_t max_entry_bytes;   /* Above it, the oldest entries are dropped, but never the last. */
  size_t max_terrain_bytes; /* For the cache of terrain, which spares undo from regenerating. */
} MhHistoryLimits;

/* The initial state counts as saved. The project's terrain, if any, is never evicted, because a
 * later generator version could not reproduce it. */
MhHistory *mh_history_new(const MhProject *project, MhHistoryLimits limits);
void mh_history_free(MhHistory *history);

const MhTerrainSpec *mh_history_get_spec(const MhHistory *history);
const MhEditState *mh_history_get_edit_state(const MhHistory *history);

/* Returns the terrain of the current spec, or nullptr if it must be generated. */
const MhTerrain *mh_history_get_terrain(const MhHistory *history);

/* Adds an entry called `name`, unless nothing has changed. With `merge`, it replaces the last entry
 * if that has the same name, as during a slider drag. */
void mh_history_push(MhHistory *history, const char *name, const MhTerrainSpec *spec,
                     const MhEditState *edit_state, bool merge);

/* Caches `terrain` if it belongs to the current spec. */
void mh_history_cache_terrain(MhHistory *history, const MhTerrain *terrain);

/* Return the name of the entry that would be undone or redone, or nullptr if there is none. */
const char *mh_history_get_undo_name(const MhHistory *history);
const char *mh_history_get_redo_name(const MhHistory *history);
void mh_history_undo(MhHistory *history);
void mh_history_redo(MhHistory *history);

/* `project` is the current content of the file, or nullptr if no file holds this project. */
void mh_history_mark_saved(MhHistory *history, const MhProject *project);
bool mh_history_is_modified(const MhHistory *history);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhHistory, mh_history_free)

#include "project/history.h"

typedef struct {
  char *name;
  MhTerrainSpec *spec;
  MhEditState edit_state;
  size_t byte_size; /* Not shared with the previous entry. */
} Entry;

struct MhHistory {
  GPtrArray *entries;
  guint current_index;
  size_t byte_size;
  Entry *saved_entry; /* Nullable. */
  MhHistoryLimits limits;
  MhTerrain *initial_terrain; /* Nullable. */
  GPtrArray *terrain_cache;   /* Least recently used first. */
};

static Entry *
create_entry(const char *name, const MhTerrainSpec *spec, const MhEditState *edit_state) {
  Entry *entry = g_new(Entry, 1);
  *entry = (Entry){.name = g_strdup(name),
                   .spec = mh_terrain_spec_ref(spec),
                   .edit_state = mh_edit_state_copy_refs(edit_state)};
  return entry;
}

static void
free_entry(Entry *entry) {
  g_free(entry->name);
  mh_terrain_spec_unref(entry->spec);
  mh_edit_state_clear(&entry->edit_state);
  g_free(entry);
}

static Entry *
get_entry(const MhHistory *history, guint index) {
  return history->entries->pdata[index];
}

static bool
has_state(const Entry *entry, const MhTerrainSpec *spec, const MhEditState *edit_state) {
  return mh_terrain_spec_equal(entry->spec, spec) &&
         mh_edit_state_equal(&entry->edit_state, edit_state);
}

MhHistory *
mh_history_new(const MhProject *project, MhHistoryLimits limits) {
  MhHistory *history = g_new(MhHistory, 1);
  *history = (MhHistory){
      .entries = g_ptr_array_new_with_free_func((GDestroyNotify)free_entry),
      .limits = limits,
      .initial_terrain = project->terrain ? mh_terrain_ref(project->terrain) : nullptr,
      .terrain_cache = g_ptr_array_new_with_free_func((GDestroyNotify)mh_terrain_unref)};
  g_ptr_array_add(history->entries, create_entry(nullptr, project->spec, &project->edit_state));
  mh_history_mark_saved(history, project);
  return history;
}

void
mh_history_free(MhHistory *history) {
  g_ptr_array_unref(history->entries);
  g_ptr_array_unref(history->terrain_cache);
  g_clear_pointer(&history->initial_terrain, mh_terrain_unref);
  g_clear_pointer(&history->saved_entry, free_entry);
  g_free(history);
}

const MhTerrainSpec *
mh_history_get_spec(const MhHistory *history) {
  return get_entry(history, history->current_index)->spec;
}

const MhEditState *
mh_history_get_edit_state(const MhHistory *history) {
  return &get_entry(history, history->current_index)->edit_state;
}

const MhTerrain *
mh_history_get_terrain(const MhHistory *history) {
  const MhTerrainSpec *spec = mh_history_get_spec(history);
  for (guint i = 0; i < history->terrain_cache->len; i++)
    if (((const MhTerrain *)history->terrain_cache->pdata[i])->spec == spec)
      return history->terrain_cache->pdata[i];
  return history->initial_terrain && history->initial_terrain->spec == spec
             ? history->initial_terrain
             : nullptr;
}

static size_t
get_unshared_grid_size(const MhGrid *grid, const MhGrid *shared) {
  return grid && grid != shared ? mh_grid_geometry_count_samples(&grid->geometry) * sizeof(float)
                                : 0;
}

/* Returns the bytes of `entry` that it does not share with `other`. */
static size_t
get_unshared_entry_size(const Entry *entry, const Entry *other) {
  const MhTerrainSpec *a = entry->spec;
  const MhTerrainSpec *b = other->spec;
  const MhReferenceImage *reference_image = entry->edit_state.reference_image;
  const MhImage *image = reference_image && reference_image != other->edit_state.reference_image
                             ? reference_image->mipmap->levels[0]
                             : nullptr;
  return sizeof *entry + (a != b) * (sizeof *a + a->marks->len * sizeof(gpointer)) +
         mh_sculpt_layer_get_unshared_byte_size(entry->edit_state.sculpt_layer,
                                                other->edit_state.sculpt_layer) +
         get_unshared_grid_size(a->base_dem ? a->base_dem->heights : nullptr,
                                b->base_dem ? b->base_dem->heights : nullptr) +
         get_unshared_grid_size(a->exemplar ? a->exemplar->heights : nullptr,
                                b->exemplar ? b->exemplar->heights : nullptr) +
         get_unshared_grid_size(a->mask ? a->mask->signed_distances : nullptr,
                                b->mask ? b->mask->signed_distances : nullptr) +
         (image ? (size_t)image->width * (size_t)image->height * sizeof *image->pixels : 0);
}

void
mh_history_push(MhHistory *history, const char *name, const MhTerrainSpec *spec,
                const MhEditState *edit_state, bool merge) {
  const Entry *current = get_entry(history, history->current_index);
  if (has_state(current, spec, edit_state))
    return;
  bool is_replacement =
      merge && g_strcmp0(name, current->name) == 0 && !mh_history_get_redo_name(history);
  /* Reusing an equal spec keeps its cached terrain valid. */
  Entry *entry = create_entry(
      name, mh_terrain_spec_equal(spec, current->spec) ? current->spec : spec, edit_state);
  history->current_index += !is_replacement;
  for (guint i = history->current_index; i < history->entries->len; i++)
    history->byte_size -= get_entry(history, i)->byte_size;
  g_ptr_array_set_size(history->entries, (int)history->current_index);
  history->byte_size += entry->byte_size =
      get_unshared_entry_size(entry, get_entry(history, history->current_index - 1));
  g_ptr_array_add(history->entries, entry);

  for (; history->byte_size > history->limits.max_entry_bytes && history->current_index > 1;
       history->current_index--) {
    g_ptr_array_remove_index(history->entries, 0);
    history->byte_size -= get_entry(history, 0)->byte_size;
    g_clear_pointer(&get_entry(history, 0)->name, g_free);
  }
}

void
mh_history_cache_terrain(MhHistory *history, const MhTerrain *terrain) {
  if (terrain->spec != mh_history_get_spec(history) || terrain == history->initial_terrain)
    return;
  MhTerrain *cached = mh_terrain_ref(terrain);
  g_ptr_array_remove(history->terrain_cache, (MhTerrain *)mh_history_get_terrain(history));
  size_t cached_bytes = mh_terrain_get_byte_size(cached);
  for (guint i = history->terrain_cache->len; i-- > 0;) {
    cached_bytes += mh_terrain_get_byte_size(history->terrain_cache->pdata[i]);
    if (cached_bytes > history->limits.max_terrain_bytes)
      g_ptr_array_remove_index(history->terrain_cache, i);
  }
  g_ptr_array_add(history->terrain_cache, cached);
}

const char *
mh_history_get_undo_name(const MhHistory *history) {
  return get_entry(history, history->current_index)->name;
}

const char *
mh_history_get_redo_name(const MhHistory *history) {
  return history->current_index + 1 < history->entries->len
             ? get_entry(history, history->current_index + 1)->name
             : nullptr;
}

void
mh_history_undo(MhHistory *history) {
  history->current_index -= mh_history_get_undo_name(history) != nullptr;
}

void
mh_history_redo(MhHistory *history) {
  history->current_index += mh_history_get_redo_name(history) != nullptr;
}

void
mh_history_mark_saved(MhHistory *history, const MhProject *project) {
  g_clear_pointer(&history->saved_entry, free_entry);
  history->saved_entry =
      project ? create_entry(nullptr, project->spec, &project->edit_state) : nullptr;
}

bool
mh_history_is_modified(const MhHistory *history) {
  return !history->saved_entry || !has_state(history->saved_entry, mh_history_get_spec(history),
                                             mh_history_get_edit_state(history));
}

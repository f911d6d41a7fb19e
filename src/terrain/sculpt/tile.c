/* A large brush replaces thousands of tiles per frame, and page faults cost several times as much
 * as filling a tile. A free list that is filled between strokes avoids them; with only malloc(),
 * the 99th percentile of the CPU time of a Smooth frame in bench-sculpt is about 70% higher. */
#include "terrain/sculpt/tile.h"

#include <glib.h>

constexpr int MAX_FREE_TILES = 8192; /* 128 MiB. */

typedef struct Tile Tile;
struct Tile {
  gatomicrefcount ref_count;
  Tile *next_free;
  float samples[MH_SCULPT_TILE_AREA];
};

static struct {
  GMutex mutex;
  Tile *head;
  int length;
} free_list;

const float mh_zero_sculpt_tile[MH_SCULPT_TILE_AREA] = {};

static Tile *
get_tile(const float *samples) {
  return (Tile *)((char *)samples - offsetof(Tile, samples));
}

/* Adds `tile` to the free list, or frees it and returns false if the list has `max_length`. */
static bool
recycle_tile(Tile *tile, int max_length) {
  g_mutex_lock(&free_list.mutex);
  bool is_added = free_list.length < max_length;
  if (is_added) {
    tile->next_free = free_list.head;
    free_list.head = tile;
    free_list.length++;
  }
  g_mutex_unlock(&free_list.mutex);
  if (!is_added)
    g_free(tile);
  return is_added;
}

static void
fill_free_list(gpointer data, gpointer) {
  int tile_count = GPOINTER_TO_INT(data);
  /* Copying touches every page, which calloc() would not. */
  const Tile zeros = {};
  for (int i = 0; i < tile_count; i++)
    if (!recycle_tile(g_memdup2(&zeros, sizeof zeros), tile_count))
      break;
}

static gpointer
create_thread_pool(gpointer) {
  return g_thread_pool_new(fill_free_list, nullptr, 1, false, nullptr);
}

void
mh_sculpt_tile_reserve(int tile_count) {
  static GOnce pool = G_ONCE_INIT;
  g_thread_pool_push(g_once(&pool, create_thread_pool, nullptr),
                     GINT_TO_POINTER(CLAMP(tile_count, 1, MAX_FREE_TILES / 2)), nullptr);
}

float *
mh_sculpt_tile_new(void) {
  g_mutex_lock(&free_list.mutex);
  Tile *tile = free_list.head;
  if (tile) {
    free_list.head = tile->next_free;
    free_list.length--;
  }
  g_mutex_unlock(&free_list.mutex);
  if (!tile)
    tile = g_new(Tile, 1);
  g_atomic_ref_count_init(&tile->ref_count);
  return tile->samples;
}

const float *
mh_sculpt_tile_ref(const float *samples) {
  g_atomic_ref_count_inc(&get_tile(samples)->ref_count);
  return samples;
}

void
mh_sculpt_tile_unref(const float *samples) {
  if (g_atomic_ref_count_dec(&get_tile(samples)->ref_count))
    recycle_tile(get_tile(samples), MAX_FREE_TILES);
}

/* A binary min-heap of sample indices. Initialise with {}, and release with mh_min_heap_clear(). */
#pragma once

#include "base/math-utils.h"

typedef struct {
  float priority;
  int index;
} MhMinHeapEntry;

typedef struct {
  MhMinHeapEntry *entries;
  int count, capacity;
} MhMinHeap;

MH_INLINE void
mh_min_heap_clear(MhMinHeap *heap) {
  g_clear_pointer(&heap->entries, g_free);
}

MH_INLINE void
mh_min_heap_push(MhMinHeap *heap, float priority, int index) {
  if (heap->count == heap->capacity) {
    heap->capacity = MAX(2 * heap->capacity, 256);
    heap->entries = g_renew(MhMinHeapEntry, heap->entries, heap->capacity);
  }
  int position = heap->count++;
  for (; position > 0 && heap->entries[(position - 1) / 2].priority > priority;
       position = (position - 1) / 2)
    heap->entries[position] = heap->entries[(position - 1) / 2];
  /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): `count` is never negative. */
  heap->entries[position] = (MhMinHeapEntry){priority, index};
}

MH_INLINE MhMinHeapEntry
mh_min_heap_pop(MhMinHeap *heap) {
  MhMinHeapEntry *entries = heap->entries;
  MhMinHeapEntry root = entries[0];
  MhMinHeapEntry last = entries[--heap->count];
  int position = 0;
  for (int child = 1; child < heap->count; position = child, child = 2 * position + 1) {
    child += entries[child + 1].priority < entries[child].priority;
    if (entries[child].priority >= last.priority)
      break;
    entries[position] = entries[child];
  }
  entries[position] = last;
  return root;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MhMinHeap, mh_min_heap_clear)

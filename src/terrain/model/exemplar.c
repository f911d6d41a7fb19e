#include "terrain/model/exemplar.h"

#include "base/error.h"
#include "base/i18n.h"

constexpr double MAX_VOID_FRACTION = 0.5;
constexpr double MAX_SEA_FRACTION = 0.9;

/* The relief divided by the longer side. A floodplain has ten times as much. */
constexpr double MIN_RELIEF_RATIO = 2e-5;

[[nodiscard]] static bool
check_coverage(const MhGrid *heights, const MhGrid *void_fractions, float sea_level,
               GError **error) {
  const MhGridGeometry *geometry = &heights->geometry;
  size_t count = mh_grid_count_samples(heights);
  double void_count = 0;
  size_t sea_count = 0;
  for (size_t i = 0; void_fractions && i < count; i++)
    void_count += void_fractions->samples[i];
  for (size_t i = 0; i < count; i++)
    sea_count += heights->samples[i] <= sea_level;

  if (MIN(geometry->column_count, geometry->row_count) < MH_MIN_EXEMPLAR_SIZE)
    mh_set_failure(error, _("the exemplar is too small: it has %d × %d samples, and needs %d × %d"),
                   geometry->column_count, geometry->row_count, MH_MIN_EXEMPLAR_SIZE,
                   MH_MIN_EXEMPLAR_SIZE);
  else if (void_count > MAX_VOID_FRACTION * (double)count)
    mh_set_failure(error, _("%.0f%% of the exemplar is NoData; select a region with more data"),
                   100 * void_count / (double)count);
  else if ((double)sea_count > MAX_SEA_FRACTION * (double)count)
    mh_set_failure(error, _("%.0f%% of the exemplar is sea; select a region with more land"),
                   100 * (double)sea_count / (double)count);
  else
    return true;
  return false;
}

MhExemplar *
mh_exemplar_new(const MhGrid *heights, const MhGrid *void_fractions, float sea_level,
                const char *source_name, GError **error) {
  if (!check_coverage(heights, void_fractions, sea_level, error))
    return nullptr;
  g_autoptr(MhExemplar) exemplar = g_atomic_rc_box_new(MhExemplar);
  *exemplar = (MhExemplar){
      .heights = mh_grid_ref(heights),
      .void_fractions = void_fractions ? mh_grid_ref(void_fractions) : nullptr,
      .sea_level = sea_level,
      .source_name = g_strdup(source_name),
      .statistics = mh_compute_exemplar_statistics(heights, sea_level),
  };
  if (exemplar->statistics.relief > MIN_RELIEF_RATIO * mh_exemplar_get_max_extent(exemplar))
    return g_steal_pointer(&exemplar);
  mh_set_failure(error, _("the exemplar is flat: its relief is %.2g m"),
                 exemplar->statistics.relief);
  return nullptr;
}

MhExemplar *
mh_exemplar_ref(const MhExemplar *exemplar) {
  return g_atomic_rc_box_acquire((MhExemplar *)exemplar);
}

static void
clear_exemplar(void *data) {
  MhExemplar *exemplar = data;
  if (exemplar->cache)
    exemplar->cache_free_func(exemplar->cache);
  mh_grid_unref(exemplar->heights);
  g_clear_pointer(&exemplar->void_fractions, mh_grid_unref);
  g_free(exemplar->source_name);
  g_free(exemplar->checksum);
}

void
mh_exemplar_unref(MhExemplar *exemplar) {
  g_atomic_rc_box_release_full(exemplar, clear_exemplar);
}

const char *
mh_exemplar_get_checksum(const MhExemplar *exemplar) {
  MhExemplar *self = (MhExemplar *)exemplar;
  if (g_once_init_enter(&self->checksum)) {
    const MhGrid *heights = self->heights;
    const double header[] = {heights->geometry.column_count, heights->geometry.cell_size,
                             self->sea_level};
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(checksum, (const guchar *)header, sizeof header);
    g_checksum_update(checksum, (const guchar *)heights->samples,
                      (gssize)(mh_grid_count_samples(heights) * sizeof(float)));
    g_once_init_leave(&self->checksum, g_strdup(g_checksum_get_string(checksum)));
  }
  return self->checksum;
}

void *
mh_exemplar_get_cache(const MhExemplar *exemplar, void *(*new_func)(void),
                      GDestroyNotify free_func) {
  MhExemplar *self = (MhExemplar *)exemplar;
  if (g_once_init_enter(&self->cache)) {
    self->cache_free_func = free_func;
    g_once_init_leave(&self->cache, new_func());
  }
  return self->cache;
}

#include "base/available-memory.h"

#include <glib.h>
#include <math.h>

/* The files of a memory controller. */
typedef struct {
  const char *mount_directory;
  const char *limit_file, *usage_file, *swap_limit_file, *swap_usage_file;
  const char *active_cache_key, *inactive_cache_key; /* in memory.stat */
  bool swap_includes_memory;
} CgroupLayout;

static const CgroupLayout CGROUP_V1 = {
    .mount_directory = "sys/fs/cgroup/memory",
    .limit_file = "memory.limit_in_bytes",
    .usage_file = "memory.usage_in_bytes",
    .swap_limit_file = "memory.memsw.limit_in_bytes",
    .swap_usage_file = "memory.memsw.usage_in_bytes",
    .active_cache_key = "total_active_file ",
    .inactive_cache_key = "total_inactive_file ",
    .swap_includes_memory = true,
};

static const CgroupLayout CGROUP_V2 = {
    .mount_directory = "sys/fs/cgroup",
    .limit_file = "memory.max",
    .usage_file = "memory.current",
    .swap_limit_file = "memory.swap.max",
    .swap_usage_file = "memory.swap.current",
    .active_cache_key = "active_file ",
    .inactive_cache_key = "inactive_file ",
};

/* Empty if the file cannot be read. */
static GStrv
read_lines(const char *directory, const char *name) {
  g_autofree char *path = g_build_filename(directory, name, nullptr);
  g_autofree char *text = nullptr;
  return g_strsplit(g_file_get_contents(path, &text, nullptr, nullptr) ? text : "", "\n", 0);
}

/* The number on the first line that starts with `key`, or `fallback`, as for the word "max". */
static double
find_number(GStrv lines, const char *key, double fallback) {
  for (; *lines; lines++)
    if (g_str_has_prefix(*lines, key)) {
      const char *start = *lines + strlen(key);
      char *end = nullptr;
      double number = g_ascii_strtod(start, &end);
      return end > start ? number : fallback;
    }
  return fallback;
}

static double
read_remaining_bytes(const char *directory, const char *limit_file, const char *usage_file) {
  g_auto(GStrv) limit = read_lines(directory, limit_file);
  g_auto(GStrv) usage = read_lines(directory, usage_file);
  return find_number(limit, "", INFINITY) - find_number(usage, "", 0);
}

static double
read_cgroup_available_bytes(const CgroupLayout *layout, const char *directory, double free_swap) {
  /* The usage includes the page cache, which the kernel reclaims before it kills. */
  g_auto(GStrv) statistics = read_lines(directory, "memory.stat");
  double cache = find_number(statistics, layout->active_cache_key, 0) +
                 find_number(statistics, layout->inactive_cache_key, 0);
  double memory = read_remaining_bytes(directory, layout->limit_file, layout->usage_file);
  double swap = read_remaining_bytes(directory, layout->swap_limit_file, layout->swap_usage_file);
  return cache + fmin(memory + free_swap, layout->swap_includes_memory ? swap : memory + swap);
}

/* The limit of every ancestor applies too. In a container the mount itself is such an ancestor,
 * and the directories that `cgroup_path` names under it may not exist. */
static double
read_hierarchy_available_bytes(const CgroupLayout *layout, const char *root_directory,
                               const char *cgroup_path, double free_swap) {
  g_autofree char *path = g_strdup(cgroup_path);
  double available = INFINITY;
  for (char *end = path + strlen(path); end; end = strrchr(path, '/')) {
    *end = '\0';
    g_autofree char *directory =
        g_build_filename(root_directory, layout->mount_directory, path, nullptr);
    available = fmin(available, read_cgroup_available_bytes(layout, directory, free_swap));
  }
  return available;
}

double
mh_memory_read_available_bytes(const char *root_directory) {
  g_auto(GStrv) meminfo = read_lines(root_directory, "proc/meminfo");
  double free_swap = 1024 * find_number(meminfo, "SwapFree:", 0);
  double available = 1024 * find_number(meminfo, "MemAvailable:", INFINITY) + free_swap;
  g_auto(GStrv) memberships = read_lines(root_directory, "proc/self/cgroup");
  for (GStrv line = memberships; *line; line++) {
    /* ID:CONTROLLERS:PATH, with no controllers in v2. */
    g_auto(GStrv) fields = g_strsplit(*line, ":", 3);
    if (g_strv_length(fields) == 3 && (!*fields[1] || strstr(fields[1], "memory")))
      available =
          fmin(available, read_hierarchy_available_bytes(*fields[1] ? &CGROUP_V1 : &CGROUP_V2,
                                                         root_directory, fields[2], free_swap));
  }
  return fmax(available, 0);
}

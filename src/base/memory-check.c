#include "base/memory-check.h"

#include "base/available-memory.h"
#include "base/error.h"
#include "base/i18n.h"

#include <string.h>
#include <sys/mman.h>

bool
mh_memory_check_available(double required_bytes, GError **error) {
  constexpr int MIN_CHECKED_BYTES = 8 << 20;
  if (required_bytes < MIN_CHECKED_BYTES)
    return true;
  /* Linux overcommits memory and then kills the process, so a successful mmap() is not enough. */
  void *mapping =
      required_bytes > mh_memory_read_available_bytes("/")
          ? MAP_FAILED
          : mmap(nullptr, (size_t)required_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping != MAP_FAILED)
    return munmap(mapping, (size_t)required_bytes) == 0;
  g_autofree char *required_size = g_format_size((guint64)required_bytes);
  mh_set_failure(error, _("there is not enough memory: this needs about %s"), required_size);
  return false;
}

static void
fatal_cb(const char *domain, GLogLevelFlags level, const char *message, gpointer handler) {
  if (strstr(message, "failed to allocate") || strstr(message, "creating thread"))
    ((void (*)(void))handler)();
  g_log_default_handler(domain, level, message, nullptr);
}

void
mh_memory_set_failure_handler(void (*handler)(void)) {
  g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION, fatal_cb,
                    handler);
}

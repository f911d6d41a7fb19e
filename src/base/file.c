#include "base/file.h"

#include "base/error.h"
#include "base/i18n.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool
check_readable(const char *path, GError **error) {
  GStatBuf status;
  if (g_stat(path, &status) != 0 || g_access(path, R_OK) != 0)
    mh_set_failure(error, "%s", g_strerror(errno));
  else if (!S_ISREG(status.st_mode))
    mh_set_failure(error, _("this is a directory or a device, not a file"));
  else if (status.st_size == 0)
    mh_set_failure(error, _("the file is empty"));
  else
    return true;
  return false;
}

GBytes *
mh_file_read(const char *path, GError **error) {
  if (!check_readable(path, error))
    return nullptr;
  g_autoptr(GError) cause = nullptr;
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, &cause);
  if (cause)
    mh_set_failure(error, "%s",
                   cause->code == G_FILE_ERROR_NOMEM ? _("there is not enough memory")
                                                     : cause->message);
  return file ? g_mapped_file_get_bytes(file) : nullptr;
}

MhFileStamp
mh_file_stamp_compute(GBytes *contents) {
  MhFileStamp stamp = {};
  /* A zip ends with a directory that has the CRC of every member, and projects can be gigabytes. */
  constexpr size_t MAX_ZIP_TAIL_BYTES = 1 << 20;
  size_t size = 0;
  const guchar *data = g_bytes_get_data(contents, &size);
  size_t offset =
      size > MAX_ZIP_TAIL_BYTES && memcmp(data, "PK\3\4", 4) == 0 ? size - MAX_ZIP_TAIL_BYTES : 0;
  /* The fastest of GLib's checksums. It detects edits, and need not resist forgery. */
  g_autofree char *checksum =
      g_compute_checksum_for_data(G_CHECKSUM_MD5, offset ? data + offset : data, size - offset);
  g_strlcpy(stamp.checksum, checksum, sizeof stamp.checksum);
  return stamp;
}

bool
mh_file_has_changed(const char *path, const MhFileStamp *stamp) {
  g_autoptr(GBytes) contents = mh_file_read(path, nullptr);
  if (!contents)
    return false;
  MhFileStamp current = mh_file_stamp_compute(contents);
  return !g_str_equal(current.checksum, stamp->checksum);
}

GBytes *
mh_text_convert_to_utf8(GBytes *text) {
  size_t length = 0;
  const char *data = g_bytes_get_data(text, &length);
  if (length >= 3 && memcmp(data, "\xEF\xBB\xBF", 3) == 0)
    return g_bytes_new_from_bytes(text, 3, length - 3);
  char *converted =
      length >= 2 && (memcmp(data, "\xFF\xFE", 2) == 0 || memcmp(data, "\xFE\xFF", 2) == 0)
          ? g_convert(data, (gssize)length, "UTF-8", "UTF-16", nullptr, &length, nullptr)
          : nullptr;
  return converted ? g_bytes_new_take(converted, length) : g_bytes_ref(text);
}

bool
mh_path_has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path, '.');
  return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

char *
mh_path_replace_extension(const char *path, const char *suffix) {
  const char *dot = strrchr(path, '.');
  size_t length = dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path);
  return g_strdup_printf("%.*s%s", (int)length, path, suffix);
}

char *
mh_path_dup_relative(const char *path, const char *directory) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GFile) base = g_file_new_for_path(directory);
  GString *relative_path = g_string_new(nullptr);
  g_autofree char *remainder_path = nullptr;
  while (!g_file_equal(base, file) && !(remainder_path = g_file_get_relative_path(base, file)) &&
         g_file_has_parent(base, nullptr)) {
    g_autoptr(GFile) child = base;
    base = g_file_get_parent(child);
    g_string_append(relative_path, "../");
  }
  return g_string_free(g_string_append(relative_path, remainder_path ? remainder_path : ""), false);
}

char *
mh_path_dup_resolved(const char *path) {
  g_autofree char *existing = g_strdup(path);
  g_autofree char *resolved = nullptr;
  g_autoptr(GString) missing = g_string_new(nullptr);
  while (!(resolved = realpath(existing, nullptr)) && !g_str_equal(existing, ".")) {
    g_autofree char *child = existing;
    g_autofree char *name = g_path_get_basename(child);
    g_string_prepend(g_string_prepend(missing, name), "/");
    existing = g_path_get_dirname(child);
  }
  g_autofree char *absolute_path =
      g_build_filename(resolved ? resolved : ".", missing->str, nullptr);
  return g_canonicalize_filename(absolute_path, nullptr);
}

bool
mh_path_is_within(const char *path, const char *directory) {
  g_autofree char *resolved_path = mh_path_dup_resolved(path);
  g_autofree char *resolved_directory = mh_path_dup_resolved(directory);
  g_autofree char *child = g_build_filename(resolved_path, "/", nullptr);
  g_autofree char *parent = g_build_filename(resolved_directory, "/", nullptr);
  return g_str_has_prefix(child, parent);
}

bool
mh_path_is_same_file(const char *a, const char *b) {
  g_autofree char *resolved_a = mh_path_dup_resolved(a);
  g_autofree char *resolved_b = mh_path_dup_resolved(b);
  return g_str_equal(resolved_a, resolved_b);
}

char *
mh_path_dup_directory(const char *path) {
  g_autofree char *absolute_path = g_canonicalize_filename(path, nullptr);
  return g_path_get_dirname(absolute_path);
}

char *
mh_path_dup_stem(const char *path) {
  char *name = g_filename_display_basename(path);
  char *dot = strrchr(name, '.');
  if (dot && dot != name)
    *dot = '\0';
  return name;
}

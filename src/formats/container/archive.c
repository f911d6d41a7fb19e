#include "formats/container/archive.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/container/temporary-directory.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <string.h>

constexpr int BLOCK_BYTES = 1 << 18;
constexpr int MAX_MEMBER_COUNT = 10000;

typedef struct archive Reader;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reader, archive_read_free)

typedef struct {
  Reader *reader;
  double packed_size;
  gint64 remaining_bytes;
  MhProgress *progress;
} UnpackContext;

bool
mh_is_archive(GBytes *contents) {
  static const struct {
    size_t offset;
    const char *bytes;
  } SIGNATURES[] = {{0, "PK\3\4"},   {0, "\x1F\x8B\x08"}, {4, "1AY&SY"},
                    {0, "\3757zXZ"}, {0, "7z\xBC\xAF"},   {257, "ustar"}};
  for (size_t i = 0; i < G_N_ELEMENTS(SIGNATURES); i++) {
    size_t length = strlen(SIGNATURES[i].bytes);
    const void *found = g_bytes_get_region(contents, 1, SIGNATURES[i].offset, length);
    if (found && memcmp(found, SIGNATURES[i].bytes, length) == 0)
      return true;
  }
  return false;
}

static bool
report_corruption(Reader *reader, GError **error) {
  const char *cause = archive_error_string(reader);
  g_autofree char *detail = g_strstrip(g_utf8_make_valid(cause ? cause : "?", -1));
  mh_set_failure(error, _("the archive is damaged or truncated (%s)"), detail);
  return false;
}

static bool
check_size_limit(gint64 remaining_bytes, GError **error) {
  if (remaining_bytes < 0)
    mh_set_failure(error, _("the archive unpacks to more than the limit; unpack it yourself"));
  return remaining_bytes >= 0;
}

static bool
write_member(UnpackContext *context, const char *path, GError **error) {
  g_autoptr(GOutputStream) out = mh_temporary_file_create(path, error);
  g_autofree char *block = g_malloc(BLOCK_BYTES);
  while (out) {
    la_ssize_t length = archive_read_data(context->reader, block, BLOCK_BYTES);
    if (length <= 0)
      return length == 0 || report_corruption(context->reader, error);
    context->remaining_bytes -= length;
    if (!check_size_limit(context->remaining_bytes, error) ||
        !g_output_stream_write_all(out, block, (gsize)length, nullptr, nullptr, error) ||
        !mh_progress_report(
            context->progress,
            (double)archive_filter_bytes(context->reader, -1) / context->packed_size, error))
      break;
  }
  return false;
}

/* nullptr for a member that is skipped. */
static char *
dup_member_name(Reader *reader, struct archive_entry *entry, const char *archive) {
  if (archive_format(reader) == ARCHIVE_FORMAT_RAW) {
    char *name = g_path_get_basename(archive);
    char *dot = strrchr(name, '.');
    if (dot && dot > name &&
        g_regex_match_simple("^.(gz|bz2|xz)$", dot, G_REGEX_CASELESS | G_REGEX_RAW, 0))
      *dot = '\0';
    else if (dot && g_ascii_strcasecmp(dot, ".hfz") == 0) /* L3DT's name for .hf2.gz */
      dot[3] = '2';
    return name;
  }
  const char *name = archive_entry_pathname(entry);
  return archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry) &&
                 !g_regex_match_simple("(^|/)\\.[^/]", name, G_REGEX_RAW, 0)
             ? g_strdup(name)
             : nullptr;
}

static bool
unpack_members(const char *path, const char *directory, GPtrArray *files, gint64 *remaining_bytes,
               MhProgress *progress, GError **error) {
  g_autoptr(Reader) reader = archive_read_new();
  archive_read_support_filter_gzip(reader);
  archive_read_support_filter_bzip2(reader);
  archive_read_support_filter_xz(reader);
  archive_read_support_format_zip(reader);
  archive_read_support_format_7zip(reader);
  archive_read_support_format_tar(reader);
  archive_read_support_format_raw(reader);
  GStatBuf status;
  if (g_stat(path, &status) != 0 ||
      archive_read_open_filename(reader, path, BLOCK_BYTES) != ARCHIVE_OK)
    return report_corruption(reader, error);

  UnpackContext context = {reader, (double)status.st_size, *remaining_bytes, progress};
  for (struct archive_entry *entry = nullptr;;) {
    int result = archive_read_next_header(reader, &entry);
    *remaining_bytes = context.remaining_bytes;
    if (result == ARCHIVE_EOF || result < ARCHIVE_WARN || !archive_entry_pathname(entry))
      return result == ARCHIVE_EOF || report_corruption(reader, error);
    g_autofree char *name = dup_member_name(reader, entry, path);
    if (!check_size_limit(files->len < MAX_MEMBER_COUNT
                              ? context.remaining_bytes - archive_entry_size(entry)
                              : -1,
                          error))
      return false;
    if (!name)
      continue;
    g_ptr_array_add(files, g_build_filename(directory, name, nullptr));
    if (!write_member(&context, files->pdata[files->len - 1], error))
      return false;
  }
}

bool
mh_unpack_archive(const char *path, const char *directory, GPtrArray *files,
                  gint64 *remaining_bytes, MhProgress *progress, GError **error) {
  /* libarchive converts names to the thread's character set, and drops those that do not fit. */
  locale_t utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", duplocale(LC_GLOBAL_LOCALE));
  locale_t previous_locale = uselocale(utf8_locale);
  bool is_unpacked = unpack_members(path, directory, files, remaining_bytes, progress, error);
  uselocale(previous_locale);
  g_clear_pointer(&utf8_locale, freelocale);
  return is_unpacked;
}

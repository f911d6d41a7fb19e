#include "formats/container/zip.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/memory-check.h"

#include <archive.h>
#include <archive_entry.h>

typedef struct archive Writer;
typedef struct archive Reader;
typedef struct archive_entry Entry;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Writer, archive_write_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reader, archive_read_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Entry, archive_entry_free)

constexpr size_t MAX_HEADER_BYTES = 1024; /* Upper bound on the overhead of one member. */

GHashTable *
mh_zip_members_new(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

static la_ssize_t
append_output(struct archive *, void *bytes, const void *data, size_t length) {
  g_byte_array_append(bytes, data, (guint)length);
  return (la_ssize_t)length;
}

static bool
write_member(Writer *writer, const char *name, GBytes *contents) {
  size_t size = 0;
  const void *data = g_bytes_get_data(contents, &size);
  g_autoptr(Entry) entry = archive_entry_new();
  archive_entry_set_pathname(entry, name);
  archive_entry_set_mode(entry, AE_IFREG | 0644);
  archive_entry_set_size(entry, (la_int64_t)size);
  return archive_write_header(writer, entry) == ARCHIVE_OK &&
         archive_write_data(writer, data, size) == (la_ssize_t)size;
}

GBytes *
mh_encode_zip(GHashTable *members, GError **error) {
  /* Allocates once, because growth by doubling would need twice the memory. */
  size_t size = 0;
  g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(members), (GCompareFunc)g_strcmp0);
  for (const GList *name = names; name; name = name->next)
    size += g_bytes_get_size(g_hash_table_lookup(members, name->data)) + MAX_HEADER_BYTES;
  if (!mh_memory_check_available((double)size, error))
    return nullptr;
  g_autoptr(GByteArray) bytes = g_byte_array_new_take(g_malloc(size), size);
  g_byte_array_set_size(bytes, 0);
  g_autoptr(Writer) writer = archive_write_new();
  archive_write_set_format_zip(writer);
  archive_write_zip_set_compression_store(writer);
  archive_write_set_bytes_per_block(writer, 0);
  bool is_written =
      archive_write_open(writer, bytes, nullptr, append_output, nullptr) == ARCHIVE_OK;
  for (const GList *name = names; is_written && name; name = name->next)
    is_written = write_member(writer, name->data, g_hash_table_lookup(members, name->data));
  if (is_written && archive_write_close(writer) == ARCHIVE_OK)
    return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
  mh_set_failure(error, "%s", archive_error_string(writer));
  return nullptr;
}

static GBytes *
read_member(Reader *reader, size_t size) {
  /* Requesting one extra byte makes the reader reach the end and verify the checksum. */
  g_autofree char *data = g_malloc(size + 1);
  if (archive_read_data(reader, data, size + 1) != (la_ssize_t)size)
    return nullptr;
  return g_bytes_new_take(g_steal_pointer(&data), size);
}

GHashTable *
mh_decode_zip(GBytes *zip, size_t max_bytes, GError **error) {
  g_autoptr(GHashTable) members = mh_zip_members_new();
  g_autoptr(Reader) reader = archive_read_new();
  archive_read_support_format_zip_seekable(reader);
  int status =
      archive_read_open_memory(reader, g_bytes_get_data(zip, nullptr), g_bytes_get_size(zip));

  size_t remaining_bytes = max_bytes;
  Entry *entry = nullptr;
  while (status >= ARCHIVE_WARN &&
         (status = archive_read_next_header(reader, &entry)) >= ARCHIVE_WARN) {
    if (status == ARCHIVE_EOF)
      return g_steal_pointer(&members);
    size_t size = (size_t)archive_entry_size(entry);
    if (size > remaining_bytes) {
      g_autofree char *max_size = g_format_size_full(max_bytes, G_FORMAT_SIZE_IEC_UNITS);
      mh_set_failure(error, _("the file unpacks to more than %s"), max_size);
      return nullptr;
    }
    if (!mh_memory_check_available((double)size, error))
      return nullptr;
    remaining_bytes -= size;
    GBytes *contents =
        archive_entry_pathname(entry) ? read_member(reader, size) : g_bytes_new(nullptr, 0);
    if (!contents)
      break;
    g_hash_table_insert(members, g_strconcat("", archive_entry_pathname(entry), nullptr), contents);
  }
  g_autofree char *detail = g_strconcat("", archive_error_string(reader), nullptr);
  mh_set_failure(error, _("the file is damaged, truncated or not a project (%s)"),
                 g_strstrip(detail));
  return nullptr;
}

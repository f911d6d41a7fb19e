#include "formats/gdal/sandbox.h"

#include <cpl_conv.h>
#include <cpl_http.h>
#include <cpl_string.h>
#include <cpl_vsi.h>
#include <glib/gstdio.h>
#include <ogr_srs_api.h>
#include <string.h>
#include <sys/resource.h>

struct MhGdalScope {
  char *directory;
  GRegex *file_names;
  char *replaced_path; /* May be nullptr. */
  GBytes *replacement;
};

static GMutex lock;
static GList *scopes;
static thread_local bool has_denied_open;

MhGdalScope *
mh_gdal_scope_new(const char *directory, const char *file_name_pattern) {
  MhGdalScope *scope = g_new0(MhGdalScope, 1);
  scope->directory = g_canonicalize_filename(directory, nullptr);
  scope->file_names = g_regex_new(file_name_pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, nullptr);
  [[maybe_unused]] g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  scopes = g_list_prepend(scopes, scope);
  return scope;
}

void
mh_gdal_scope_replace_file(MhGdalScope *scope, const char *path, GBytes *contents) {
  [[maybe_unused]] g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  scope->replaced_path = g_canonicalize_filename(path, nullptr);
  scope->replacement = g_bytes_ref(contents);
}

void
mh_gdal_scope_free(MhGdalScope *scope) {
  [[maybe_unused]] g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  scopes = g_list_remove(scopes, scope);
  g_free(scope->directory);
  g_regex_unref(scope->file_names);
  g_free(scope->replaced_path);
  g_clear_pointer(&scope->replacement, g_bytes_unref);
  g_free(scope);
}

/* The canonical path if a scope covers it, or else nullptr. Sets `replacement` to a new reference
 * if a scope has other contents for the file. */
static char *
resolve_path(const char *name, GBytes **replacement) {
  g_autofree char *path = g_canonicalize_filename(name, nullptr);
  g_autofree char *directory = g_path_get_dirname(path);
  g_autofree char *file_name = g_path_get_basename(path);
  [[maybe_unused]] g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  for (const GList *link = scopes; link; link = link->next) {
    const MhGdalScope *scope = link->data;
    if (g_strcmp0(scope->replaced_path, path) == 0)
      *replacement = g_bytes_ref(scope->replacement);
    if (*replacement || g_str_equal(scope->directory, path) ||
        (g_str_equal(scope->directory, directory) &&
         g_regex_match(scope->file_names, file_name, 0, nullptr)))
      return g_steal_pointer(&path);
  }
  return nullptr;
}

static int
stat_cb(void *, const char *name, VSIStatBufL *status, int) {
  g_autoptr(GBytes) replacement = nullptr;
  g_autofree char *path = resolve_path(name, &replacement);
  GStatBuf actual;
  if (!path || g_stat(path, &actual) != 0)
    return -1;
  *status =
      (VSIStatBufL){.st_mode = actual.st_mode,
                    .st_size = replacement ? (off_t)g_bytes_get_size(replacement) : actual.st_size};
  return 0;
}

/* Drivers use the names to find auxiliary files in either letter case. */
static char **
read_directory_cb(void *, const char *name, int max_file_count) {
  g_autoptr(GBytes) replacement = nullptr;
  g_autofree char *path = resolve_path(name, &replacement);
  g_autoptr(GDir) listing = path ? g_dir_open(path, 0, nullptr) : nullptr;
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, g_free, true);
  for (const char *entry = nullptr; listing && (entry = g_dir_read_name(listing)) &&
                                    (max_file_count <= 0 || (int)names->len <= max_file_count);)
    g_ptr_array_add(names, g_strdup(entry));
  return CSLDuplicate((char **)names->pdata);
}

typedef struct {
  FILE *stream;
  GBytes *replacement; /* The memory behind `stream`, or nullptr. */
} OpenFile;

static void *
open_cb(void *, const char *name, const char *mode) {
  g_autoptr(GBytes) replacement = nullptr;
  g_autofree char *path = strpbrk(mode, "wa+") ? nullptr : resolve_path(name, &replacement);
  has_denied_open = !path;
  if (!path || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return nullptr;
  FILE *stream = replacement ? fmemopen((void *)g_bytes_get_data(replacement, nullptr),
                                        g_bytes_get_size(replacement), "r")
                             : fopen(path, "re");
  return stream ? g_memdup2(&(OpenFile){stream, g_steal_pointer(&replacement)}, sizeof(OpenFile))
                : nullptr;
}

static vsi_l_offset
tell_cb(void *file) {
  return (vsi_l_offset)ftello(((OpenFile *)file)->stream);
}

static int
seek_cb(void *file, vsi_l_offset offset, int origin) {
  return fseeko(((OpenFile *)file)->stream, (off_t)offset, origin);
}

static size_t
read_cb(void *file, void *buffer, size_t item_size, size_t item_count) {
  return fread(buffer, item_size, item_count, ((OpenFile *)file)->stream);
}

static int
is_at_end_cb(void *file) {
  return feof(((OpenFile *)file)->stream);
}

static int
close_cb(void *data) {
  g_autofree OpenFile *file = data;
  g_autoptr(GBytes) replacement = file->replacement;
  return fclose(file->stream);
}

static CPLHTTPResult *
refuse_fetch_cb(const char *, CSLConstList, GDALProgressFunc, void *, CPLHTTPFetchWriteFunc, void *,
                void *) {
  CPLHTTPResult *result = CPLCalloc(1, sizeof *result);
  result->nStatus = 1;
  return result;
}

bool
mh_gdal_was_last_open_denied(void) {
  return has_denied_open;
}

void
mh_gdal_install_sandbox(void) {
  /* A mosaic holds a descriptor for each of its tiles. */
  struct rlimit limit;
  if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
  /* Some drivers read tables of map projections from GDAL's own data directory. */
  const char *data_file = CPLFindFile("gdal", "stateplane.csv");
  if (data_file)
    mh_gdal_scope_new(CPLGetPath(data_file), "");

  VSIFilesystemPluginCallbacksStruct *callbacks = VSIAllocFilesystemPluginCallbacksStruct();
  callbacks->stat = stat_cb;
  callbacks->read_dir = read_directory_cb;
  callbacks->open = open_cb;
  callbacks->tell = tell_cb;
  callbacks->seek = seek_cb;
  callbacks->read = read_cb;
  callbacks->eof = is_at_end_cb;
  callbacks->close = close_cb;
  /* GDAL copies the callbacks but borrows the prefixes. The empty one is that of local files. */
  char **prefixes = CSLAddString(CSLAddString(VSIGetFileSystemsPrefixes(), "/vsicurl?"), "");
  for (char **prefix = prefixes; *prefix; prefix++)
    if (!g_strv_contains((const char *[]){"/vsimem/", "/vsisubfile/", nullptr}, *prefix))
      VSIInstallPluginHandler(g_intern_string(*prefix), callbacks);
  CSLDestroy(prefixes);
  VSIFreeFilesystemPluginCallbacksStruct(callbacks);

  CPLSetConfigOption("SQLITE_USE_OGR_VFS", "YES"); /* Or GeoPackages bypass the file layer. */
  CPLHTTPSetFetchCallback(refuse_fetch_cb, nullptr);
  OSRSetPROJEnableNetwork(false);
}

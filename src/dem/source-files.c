#include "dem/source-files.h"

#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "formats/container/archive.h"
#include "formats/container/temporary-directory.h"
#include "formats/heightmap/radiance.h"
#include "formats/heightmap/sidecar.h"

#include <glib/gstdio.h>
#include <string.h>

const char *const mh_dem_extensions[] = {
    "tif",  "tiff", "hgt",  "dem", "ddf", "dt0", "dt1", "dt2", "asc",  "bil", "flt", "xyz", "csv",
    "nc",   "grd",  "bt",   "ter", "dat", "r8",  "r16", "raw", "exr",  "r32", "png", "jpg", "jpeg",
    "pgm",  "bmp",  "webp", "zip", "gz",  "tgz", "tar", "bz2", "xz",   "7z",  "adf", "img", "jp2",
    "gpkg", "sdat", "sgrd", "cub", "lbl", "hdr", "hf2", "hfz", "tga",  "gif", "ppm", "pic", "rst",
    "ers",  "gri",  "bsq",  "bip", "f32", "txt", "tsv", "bag", nullptr};

/* An archive's members that match the earliest of these patterns are opened. DEMs come with masks,
 * previews and notes, and sometimes in nested archives. */
static const char *const MEMBER_PATTERNS[] = {
    "[_.-](dem|dsm|dtm|elev\\w*)\\.tiff?$",
    "\\.(tiff?|hgt|dem|dt[012]|asc|bil|flt|xyz|nc|bt|ter|r16|r32|img|gpkg|sdat|cub|hf[2z]|rst|bsq|bip|exr|bag)$|catd\\.ddf$|/hdr\\.adf$",
    "\\.(zip|7z|gz|tgz|tar|bz2|xz)$",
    "\\.(raw|dat|grd|jp2)$",
    "\\.(png|pgm|webp|tga)$",
    "\\.(csv|jpe?g|bmp)$",
    ".",
};

/* From this rank on, a member that is not chosen is taken for a preview or a note. */
constexpr size_t FIRST_IMAGE_RANK = 5;

constexpr int MAX_NESTING = 2;

typedef struct {
  MhSourceFiles *source_files;
  gint64 remaining_bytes; /* Bytes that may still be unpacked. */
  int archive_count;
  MhProgress *progress;
} Collector;

static bool
matches_pattern(const char *pattern, const char *path) {
  return g_regex_match_simple(pattern, path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* The first existing file whose path has one of `suffixes`, in either case, for its last `length`
 * bytes. Otherwise `path`. */
static char *
find_sibling(const char *path, size_t length, const char *const *suffixes) {
  g_autofree char *stem = g_strndup(path, strlen(path) - length);
  for (; *suffixes; suffixes++)
    for (int upper = 0; upper < 2; upper++) {
      g_autofree char *suffix = upper ? g_ascii_strup(*suffixes, -1) : g_strdup(*suffixes);
      g_autofree char *sibling = g_strconcat(stem, suffix, nullptr);
      if (g_file_test(sibling, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&sibling);
    }
  return g_strdup(path);
}

static char *
resolve_data_path(const char *path, GBytes *contents) {
  if (matches_pattern("\\w{4}\\.ddf$", path))
    return find_sibling(path, strlen("catd.ddf"), (const char *[]){"catd.ddf", nullptr});
  g_autofree char *name = g_path_get_basename(path);
  if (matches_pattern("\\.adf$", path))
    return find_sibling(path, strlen(name), (const char *[]){"hdr.adf", nullptr});
  if (matches_pattern("\\.sgrd$", path))
    return find_sibling(path, strlen("sgrd"), (const char *[]){"sdat", nullptr});
  if (matches_pattern("\\.(gri|rdc)$", path))
    return find_sibling(path, strlen("gri"), (const char *[]){"grd", "rst", nullptr});
  if (matches_pattern("\\.(hdr|prj)$", path) && !mh_is_radiance(contents))
    return find_sibling(path, strlen(".hdr"),
                        (const char *[]){".bil", ".flt", ".dem", ".asc", ".bsq", ".bip", ".img",
                                         ".dat", ".raw", ".bin", "", nullptr});
  return g_strdup(path);
}

static bool
add_file(Collector *collector, const char *path, const char *label, int depth, GError **error) {
  GArray *files = collector->source_files->files;
  for (guint i = 0; i < files->len; i++)
    if (g_str_equal(g_array_index(files, MhSourceFile, i).path, path))
      return true;
  if (files->len == MH_MAX_SOURCE_TILE_COUNT) {
    mh_set_failure(error, _("no more than %d tiles can be opened at once"),
                   MH_MAX_SOURCE_TILE_COUNT);
    return false;
  }
  g_array_append_vals(files, &(MhSourceFile){g_strdup(path), g_strdup(label), depth > 0}, 1);
  return true;
}

/* Lower is preferred: 0 for a heightmap exported by Molehill, then the order of MEMBER_PATTERNS. */
static size_t
rank_member(const char *path) {
  g_autofree char *sidecar_path = mh_sidecar_dup_path(path);
  if (matches_pattern("\\.(png|r16|raw|r32|exr)$", path) &&
      g_file_test(sidecar_path, G_FILE_TEST_EXISTS))
    return 0;
  size_t index = 0;
  while (index + 1 < G_N_ELEMENTS(MEMBER_PATTERNS) &&
         !matches_pattern(MEMBER_PATTERNS[index], path))
    index++;
  return index + 1;
}

static GPtrArray *
choose_members(const GPtrArray *members) {
  g_autoptr(GPtrArray) chosen = g_ptr_array_new_with_free_func(g_free);
  size_t best_rank = G_N_ELEMENTS(MEMBER_PATTERNS);
  for (guint i = 0; i < members->len; i++) {
    size_t rank = rank_member(members->pdata[i]);
    if (rank < best_rank)
      g_ptr_array_set_size(chosen, 0);
    best_rank = MIN(best_rank, rank);
    if (rank == best_rank)
      g_ptr_array_add(chosen, g_strdup(members->pdata[i]));
  }
  /* A file with an unknown extension is tried only if it is the sole member. */
  return chosen->len == 1 || best_rank < G_N_ELEMENTS(MEMBER_PATTERNS) ? g_steal_pointer(&chosen)
                                                                       : nullptr;
}

/* The auxiliary files of a compressed file such as dem.asc.gz are beside it, not in it. */
static bool
copy_auxiliary_files(const char *path, const char *member_path, GError **error) {
  if (!matches_pattern("(?<!\\.tar)\\.(gz|bz2|xz)$", path))
    return true;
  g_autofree char *uncompressed_path = mh_path_replace_extension(path, "");
  g_autofree char *stem = mh_path_replace_extension(uncompressed_path, "");
  for (const char *const *extension = (const char *[]){".prj", ".hdr", ".tfw", nullptr}; *extension;
       extension++) {
    g_autofree char *replaced = find_sibling(stem, 0, (const char *[]){*extension, nullptr});
    g_autofree char *appended = g_strconcat(uncompressed_path, *extension, nullptr);
    const char *source = g_str_equal(replaced, stem) ? appended : replaced;
    g_autofree char *target = mh_path_replace_extension(member_path, *extension);
    g_autoptr(GBytes) contents = mh_file_read(source, nullptr);
    if (contents && !g_file_test(target, G_FILE_TEST_EXISTS) &&
        !g_file_set_contents(target, g_bytes_get_data(contents, nullptr),
                             (gssize)g_bytes_get_size(contents), error))
      return false;
  }
  return true;
}

static GPtrArray *
unpack_members(Collector *collector, const char *path, GError **error) {
  MhSourceFiles *source_files = collector->source_files;
  if (!source_files->temporary_directory)
    source_files->temporary_directory = mh_temporary_directory_new(error);
  if (!source_files->temporary_directory)
    return nullptr;
  g_autofree char *directory =
      g_strdup_printf("%s/%d", source_files->temporary_directory, collector->archive_count++);
  g_autoptr(GPtrArray) members = g_ptr_array_new_with_free_func(g_free);
  if (!mh_unpack_archive(path, directory, members, &collector->remaining_bytes, collector->progress,
                         error) ||
      (members->len == 1 && !copy_auxiliary_files(path, members->pdata[0], error)))
    return nullptr;
  GPtrArray *chosen = choose_members(members);
  for (guint i = 0; chosen && i < members->len; i++)
    if (rank_member(members->pdata[i]) < FIRST_IMAGE_RANK &&
        !g_ptr_array_find_with_equal_func(chosen, members->pdata[i], g_str_equal, nullptr))
      g_ptr_array_add(source_files->skipped_names, g_filename_display_basename(members->pdata[i]));
  if (!chosen)
    mh_set_failure(error, _("the archive holds no elevation file"));
  return chosen;
}

static bool // NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_NESTING
collect_files(Collector *collector, const char *path, const char *label, int depth,
              GError **error) {
  g_autoptr(GBytes) contents = mh_file_read(path, error);
  bool is_archive = contents && depth < MAX_NESTING && mh_is_archive(contents);
  g_autoptr(GPtrArray) members = is_archive ? unpack_members(collector, path, error) : nullptr;
  if (!members) {
    g_autofree char *data = contents && !is_archive ? resolve_data_path(path, contents) : nullptr;
    if (data && add_file(collector, data, label, depth, error))
      return true;
    g_prefix_error(error, "%s: ", label);
    return false;
  }
  for (guint i = 0; i < members->len; i++) {
    g_autofree char *name = g_filename_display_basename(members->pdata[i]);
    g_autofree char *member_label = g_strdup_printf("%s: %s", label, name);
    if (!collect_files(collector, members->pdata[i], member_label, depth + 1, error))
      return false;
  }
  return true;
}

static void
source_file_clear(gpointer data) {
  g_free(((MhSourceFile *)data)->path);
  g_free(((MhSourceFile *)data)->label);
}

MhSourceFiles *
mh_source_files_open(const char *const *paths, MhProgress *progress, GError **error) {
  g_autoptr(MhSourceFiles) source_files = g_new0(MhSourceFiles, 1);
  source_files->files = g_array_new(false, false, sizeof(MhSourceFile));
  g_array_set_clear_func(source_files->files, source_file_clear);
  source_files->skipped_names = g_ptr_array_new_with_free_func(g_free);
  Collector collector = {source_files, (gint64)MH_MAX_UNPACKED_GIB << 30, .progress = progress};
  for (; *paths; paths++) {
    g_autofree char *label = g_filename_display_name(*paths);
    /* An Arc/Info coverage is a directory. */
    g_autofree char *directory = g_strconcat(*paths, "/", nullptr);
    g_autofree char *header = find_sibling(directory, 0, (const char *[]){"hdr.adf", nullptr});
    if (!collect_files(&collector, g_str_equal(header, directory) ? *paths : header, label, 0,
                       error))
      return nullptr;
  }
  return g_steal_pointer(&source_files);
}

void
mh_source_files_free(MhSourceFiles *source_files) {
  g_clear_pointer(&source_files->temporary_directory, mh_temporary_directory_free);
  g_array_unref(source_files->files);
  g_ptr_array_unref(source_files->skipped_names);
  g_free(source_files);
}

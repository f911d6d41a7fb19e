#include "project/input-files.h"

#include "base/i18n.h"
#include "formats/heightmap/sidecar.h"
#include "formats/image/image-reader.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gstdio.h>
#include <string.h>

/* Auxiliary files of a DEM: these are appended to its name, or replace its extension. */
static const char *const AUXILIARY_SUFFIXES[] = {".json", ".aux.xml", ".ovr",
                                                 ".msk",  ".hdr",     ".prj"};
static const char *const AUXILIARY_EXTENSIONS[] = {
    ".hdr", ".prj", ".tfw", ".tifw", ".pgw", ".pngw", ".jgw", ".bpw",  ".blw",  ".wld", ".stx",
    ".aux", ".rrd", ".lbl", ".bil",  ".flt", ".dem",  ".asc", ".sgrd", ".sdat", ".grd", ".gri",
    ".rst", ".rdc", ".ige", ".img",  ".cub", ".j2w",  ".dat", ".bsq",  ".bip"};

struct MhInputFiles {
  const MhProject *project;
  /* These map a file's device and inode to its description. */
  GHashTable *known_files;
  GHashTable *presumed_files; /* In the project's directory, with the name of a source. */
  GHashTable *recorded_files; /* The inputs of every project and their sidecars; no description. */
};

/* The ID is equal for every symbolic or hard link. Returns nullptr if the file does not exist. */
static char *
dup_file_id(const char *path) {
  GStatBuf status;
  return g_stat(path, &status) == 0
             ? g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino)
             : nullptr;
}

static void
add_file(GHashTable *files, const char *path, const char *description) {
  char *id = dup_file_id(path);
  if (id)
    g_hash_table_insert(files, id, (gpointer)description);
}

static void
add_auxiliary_files(GHashTable *files, const char *path) {
  const char *description = _("an auxiliary file of the project's source DEM");
  for (size_t i = 0; i < G_N_ELEMENTS(AUXILIARY_SUFFIXES); i++) {
    g_autofree char *auxiliary = g_strconcat(path, AUXILIARY_SUFFIXES[i], nullptr);
    add_file(files, auxiliary, description);
  }
  for (size_t i = 0; i < G_N_ELEMENTS(AUXILIARY_EXTENSIONS); i++) {
    g_autofree char *upper_extension = g_ascii_strup(AUXILIARY_EXTENSIONS[i], -1);
    g_autofree char *lower_case = mh_path_replace_extension(path, AUXILIARY_EXTENSIONS[i]);
    g_autofree char *upper_case = mh_path_replace_extension(path, upper_extension);
    add_file(files, lower_case, description);
    add_file(files, upper_case, description);
  }
}

static void
add_dem_files(GHashTable *files, const char *path, const char *description) {
  add_auxiliary_files(files, path);
  /* The auxiliary files of dem.asc.gz are named after dem.asc. */
  if (g_regex_match_simple("\\.(gz|bz2|xz)$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
    g_autofree char *uncompressed_path = mh_path_replace_extension(path, "");
    add_auxiliary_files(files, uncompressed_path);
  }
  add_file(files, path, description);
}

/* `recorded` are absolute paths, and `names` the base names that the project stores. */
static void
add_dem(MhInputFiles *inputs, GStrv recorded, GStrv names, const char *description) {
  for (GStrv path = recorded; *path; path++)
    add_dem_files(inputs->known_files, *path, description);
  const char *project_path = inputs->project->path;
  g_autofree char *directory = project_path ? g_path_get_dirname(project_path) : nullptr;
  for (GStrv name = names; directory && *name; name++) {
    g_autofree char *path = g_build_filename(directory, *name, nullptr);
    add_dem_files(inputs->presumed_files, path, description);
  }
}

static void
add_base_dem(MhInputFiles *inputs, const MhBaseDem *base_dem) {
  g_auto(GStrv) recorded = mh_input_files_dup_base_dem_paths(base_dem);
  add_dem(inputs, recorded, base_dem->source_names, _("the project's source DEM"));
}

static void
add_exemplar(MhInputFiles *inputs, const MhExemplar *exemplar) {
  g_auto(GStrv) recorded = mh_input_files_dup_exemplar_paths(exemplar);
  add_dem(inputs, recorded, (char *[]){exemplar->source_name, nullptr},
          _("an exemplar of the project"));
}

typedef struct {
  GBytes *png; /* Nullable. */
  const char *description;
} InputImage;

constexpr int IMAGE_COUNT = 2;

static InputImage
get_image(const MhProject *project, int index) {
  const MhWaterMask *mask = project->spec->mask;
  const MhReferenceImage *reference = project->edit_state.reference_image;
  return index == 0 ? (InputImage){mask ? mask->png : nullptr, _("the project's mask image")}
                    : (InputImage){reference ? reference->png : nullptr,
                                   _("the project's reference image")};
}

MhInputFiles *
mh_input_files_new(const MhProject *project) {
  MhInputFiles *inputs = g_new(MhInputFiles, 1);
  *inputs = (MhInputFiles){
      .project = project,
      .known_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr),
      .presumed_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr),
      .recorded_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr),
  };
  g_auto(GStrv) all_paths = mh_input_files_dup_all_paths();
  for (GStrv path = all_paths; *path; path++) {
    g_autofree char *sidecar_path = mh_sidecar_dup_path(*path);
    add_file(inputs->recorded_files, *path, nullptr);
    add_file(inputs->recorded_files, sidecar_path, nullptr);
  }
  if (project->spec->base_dem)
    add_base_dem(inputs, project->spec->base_dem);
  if (project->spec->exemplar)
    add_exemplar(inputs, project->spec->exemplar);
  for (guint i = 0; i < project->spec->marks->len; i++) {
    const MhMark *mark = project->spec->marks->pdata[i];
    if (mark->exemplar)
      add_exemplar(inputs, mark->exemplar);
  }
  for (int i = 0; i < IMAGE_COUNT; i++) {
    InputImage image = get_image(project, i);
    g_auto(GStrv) recorded = image.png ? mh_input_files_dup_image_paths(image.png) : nullptr;
    for (GStrv path = recorded; path && *path; path++)
      add_file(inputs->known_files, *path, image.description);
  }
  if (project->path)
    add_file(inputs->known_files, project->path, _("the project itself"));
  return inputs;
}

void
mh_input_files_free(MhInputFiles *inputs) {
  g_hash_table_unref(inputs->known_files);
  g_hash_table_unref(inputs->presumed_files);
  g_hash_table_unref(inputs->recorded_files);
  g_free(inputs);
}

static gint64
count_png_pixels(GBytes *png) {
  constexpr size_t IHDR_SIZE_OFFSET = 16;
  guint32 size[2] = {};
  const void *field = g_bytes_get_region(png, sizeof size, IHDR_SIZE_OFFSET, 1);
  if (field)
    memcpy(size, field, sizeof size);
  return (gint64)((guint64)GUINT32_FROM_BE(size[0]) * GUINT32_FROM_BE(size[1]));
}

/* Recognises an input image on a computer that has no record of its path. */
static bool
has_same_pixels(const char *path, GBytes *png) {
  int width = 0;
  int height = 0;
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
      !gdk_pixbuf_get_file_info(path, &width, &height) ||
      (gint64)width * height != count_png_pixels(png))
    return false;
  g_autoptr(GBytes) contents = mh_file_read(path, nullptr);
  g_autoptr(MhImage) candidate =
      contents ? mh_decode_image(contents, MH_MAX_INPUT_IMAGE_SIZE, nullptr) : nullptr;
  g_autoptr(MhImage) stored =
      candidate ? mh_decode_image(png, MH_MAX_INPUT_IMAGE_SIZE, nullptr) : nullptr;
  if (!stored || stored->width != candidate->width || stored->height != candidate->height)
    return false;
  /* Re-encoding may have rounded the colour of a translucent pixel. */
  for (size_t i = 0; i < (size_t)stored->width * (size_t)stored->height; i++)
    if (stored->pixels[i] != candidate->pixels[i] &&
        (stored->pixels[i] >> 24 == 0xFF || stored->pixels[i] >> 24 != candidate->pixels[i] >> 24))
      return false;
  return true;
}

const char *
mh_input_files_identify_file(const MhInputFiles *inputs, const char *path, bool is_own_output) {
  g_autofree char *id = dup_file_id(path);
  if (!id)
    return nullptr;
  const char *description = g_hash_table_lookup(inputs->known_files, id);
  if (!description && !is_own_output)
    description = g_hash_table_lookup(inputs->presumed_files, id);
  for (int i = 0; !description && i < IMAGE_COUNT; i++) {
    InputImage image = get_image(inputs->project, i);
    if (image.png && has_same_pixels(path, image.png))
      description = image.description;
  }
  return description;
}

bool
mh_input_files_match_any_record(const MhInputFiles *inputs, const char *path) {
  g_autofree char *id = dup_file_id(path);
  return id && g_hash_table_contains(inputs->recorded_files, id);
}

bool
mh_input_files_match_name(const MhInputFiles *inputs, const char *path) {
  const MhBaseDem *base_dem = inputs->project->spec->base_dem;
  g_autofree char *resolved = mh_path_dup_resolved(path);
  g_autofree char *name = g_filename_display_basename(resolved);
  for (GStrv source = base_dem ? base_dem->source_names : nullptr; source && *source; source++) {
    g_autofree char *sidecar_name = mh_sidecar_dup_path(*source);
    if (g_str_equal(name, *source) || g_str_equal(name, sidecar_name))
      return true;
  }
  return false;
}

#include "project/directory-id.h"

#include "base/file.h"
#include "project/user-state.h"

static const char PATHS_BY_ID[] = "directories";
static const char IDS_BY_PATH[] = "directory-ids";

char *
mh_directory_id_resolve(const char *id, const char *project_directory) {
  g_autoptr(GVariant) record = mh_user_state_read(PATHS_BY_ID, id, "(ayay)");
  if (!record)
    return nullptr;
  const char *absolute = nullptr;
  const char *relative = nullptr;
  g_variant_get(record, "(^&ay^&ay)", &absolute, &relative);
  /* The relative path is valid if both directories moved, the absolute path if only the project
   * did. */
  g_autofree char *relocated = g_canonicalize_filename(relative, project_directory);
  return g_strdup(g_file_test(relocated, G_FILE_TEST_IS_DIR) ? relocated : absolute);
}

char *
mh_directory_id_assign(const char *current_id, const char *directory,
                       const char *project_directory) {
  g_autofree char *current_directory =
      current_id ? mh_directory_id_resolve(current_id, project_directory) : nullptr;
  if (g_strcmp0(current_directory, directory) == 0)
    return g_strdup(current_id);

  /* A pair of paths keeps its ID, so equal projects are saved as identical bytes. */
  g_autofree char *relative = mh_path_dup_relative(directory, project_directory);
  g_autofree char *key = g_strjoin("\n", directory, relative, nullptr);
  g_autoptr(GVariant) recorded_id = mh_user_state_read(IDS_BY_PATH, key, "s");
  char *id = current_id && !current_directory ? g_strdup(current_id)
             : recorded_id                    ? g_variant_dup_string(recorded_id, nullptr)
                                              : g_uuid_string_random();
  mh_user_state_write(PATHS_BY_ID, id, g_variant_new("(^ay^ay)", directory, relative));
  mh_user_state_write(IDS_BY_PATH, key, g_variant_new_string(id));
  return id;
}

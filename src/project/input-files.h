/* Identifies the input files of a project, so that an export does not overwrite them. */
#pragma once

#include "project/input-paths.h"
#include "project/project.h"

typedef struct MhInputFiles MhInputFiles;

/* Borrows the project. */
MhInputFiles *mh_input_files_new(const MhProject *project);
void mh_input_files_free(MhInputFiles *inputs);

/* If `path` is an input file, through any link, returns its translated description; otherwise
 * nullptr. With `is_own_output`, an export wrote it, so a matching name is ignored. */
const char *mh_input_files_identify_file(const MhInputFiles *inputs, const char *path,
                                         bool is_own_output);

/* Whether `path` is a recorded input of any project, or the sidecar of one, through any link. */
bool mh_input_files_match_any_record(const MhInputFiles *inputs, const char *path);

/* Whether `path` has the file name of a source DEM or of its sidecar, in any directory. */
bool mh_input_files_match_name(const MhInputFiles *inputs, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhInputFiles, mh_input_files_free)

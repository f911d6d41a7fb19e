#pragma once

/* A path under the "share" directory beside the program's own directory, installed or not. */
char *mh_dup_data_path(const char *relative);

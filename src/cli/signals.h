/* Exit on a signal or a failed allocation, with a message and without partial files. */
#pragma once

/* Handles termination signals, the file size limit and failed allocations. Call it before any
 * thread starts. `path` is named in the error message, and may be nullptr. */
void mh_cli_install_signal_handlers(const char *path);

/* Standard output and standard error, and the progress line that shares a terminal with them. */
#pragma once

#include "base/progress.h"

#include <stdio.h>

/* Routes g_print() through mh_terminal_write(). If standard error is a terminal, starts the thread
 * that draws the progress line whenever the command has been silent for a second. */
void mh_terminal_open(void);

/* The progress that the line shows, to pass to every long operation. Borrowed, and nullptr if
 * standard error is not a terminal. */
MhProgress *mh_terminal_get_progress(void);

/* Erases the progress line, then writes and flushes `text`. */
void mh_terminal_write(FILE *stream, const char *text);

/* Erases the progress line permanently. Allocates no memory, and may be called on any thread. */
void mh_terminal_stop_progress(void);

/* The errno of the first failed write to standard output, or 0. */
int mh_terminal_get_stdout_errno(void);

/* Prints "label: value" as one line on standard output. `value` may be nullptr. */
void mh_cli_print_line(const char *label, const char *value);

/* Prints one line on standard error. */
void mh_cli_print_error(const char *message);

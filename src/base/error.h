#pragma once

#include <glib.h>

#define MH_ERROR (mh_error_quark())

typedef enum {
  MH_ERROR_FAILED, /* The input is bad or the work could not be done. */
  MH_ERROR_USAGE,  /* The request is invalid, whatever the input. */
} MhError;

GQuark mh_error_quark(void);

/* Sets an MH_ERROR_FAILED. */
#define mh_set_failure(error, ...) g_set_error(error, MH_ERROR, MH_ERROR_FAILED, __VA_ARGS__)

/* Sets an MH_ERROR_USAGE. */
#define mh_set_usage_error(error, ...) g_set_error(error, MH_ERROR, MH_ERROR_USAGE, __VA_ARGS__)

/* Prefixes the error's message with the display name of `path`. */
void mh_error_prefix_path(GError **error, const char *path);

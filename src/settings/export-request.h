/* An export request: an output path and the options that the user set explicitly. The other options
 * follow the project. */
#pragma once

#include "settings/export-options.h"

constexpr guint MH_MAX_SAVED_EXPORTS = 1000;

/* Create it with mh_export_request_new() or _copy(). */
typedef struct {
  char *path; /* in a project: absolute, or only a base name if the request is unresolved */
  GHashTable *explicit_options; /* setting name to double *; use the accessors */
  char *directory_id;           /* see project/directory-id.h; or nullptr */
  char *source_project_path;    /* the project file that it was read from; or nullptr */
} MhExportRequest;

/* `path` may be nullptr. */
MhExportRequest *mh_export_request_new(const char *path);

/* Returns a request for `path`, which may be nullptr, with the options of `request`. */
MhExportRequest *mh_export_request_copy(const MhExportRequest *request, const char *path);
void mh_export_request_free(MhExportRequest *request);

/* False for a saved request whose `directory_id` is unknown to this user. */
bool mh_export_request_is_resolved(const MhExportRequest *request);

/* `name` is that of a row of mh_export_get_settings(). The getter returns the row's default value
 * if the option is unset. */
bool mh_export_request_has_option(const MhExportRequest *request, const char *name);
double mh_export_request_get_option(const MhExportRequest *request, const char *name);
void mh_export_request_set_option(MhExportRequest *request, const char *name, double value);
void mh_export_request_unset_option(MhExportRequest *request, const char *name);

/* Overwrites the members of `options` that the request sets. */
void mh_export_request_apply_options(const MhExportRequest *request, MhExportOptions *options);

/* Returns command-line text such as "--for unity --size 2049". */
char *mh_export_request_format_arguments(const MhExportRequest *request);

/* A list of requests is immutable, and nullptr is the empty list. Returns a new list in which the
 * request for `path` is replaced by a copy of `request`, or removed if that is nullptr. */
GPtrArray *mh_export_requests_replace(const GPtrArray *requests, const char *path,
                                      const MhExportRequest *request);

/* Returns the request for `path`, or else an unresolved one with its base name, or nullptr. */
const MhExportRequest *mh_export_requests_find(const GPtrArray *requests, const char *path);

bool mh_export_requests_equal(const GPtrArray *a, const GPtrArray *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhExportRequest, mh_export_request_free)

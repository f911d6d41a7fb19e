/* Timing and reporting shared by the benchmarks. */
#pragma once

#include "render/renderer.h"
#include "support/support.h"

/* The editor's render options during interaction. */
#define BENCH_DRAFT_OPTIONS                                                                        \
  (&(const MhRenderOptions){.shade_func = mh_shade_with_reference_image, .is_draft = true})

/* Monotonic time in seconds. */
double bench_get_time(void);

/* Sets `min_seconds` to the shortest of `run_count` runs of `statement`. */
#define BENCH_MEASURE_MIN_TIME(min_seconds, run_count, statement)                                  \
  G_STMT_START {                                                                                   \
    (min_seconds) = INFINITY;                                                                      \
    for (int run_ = 0; run_ < (run_count); run_++) {                                               \
      double start_ = bench_get_time();                                                            \
      statement;                                                                                   \
      (min_seconds) = fmin(min_seconds, bench_get_time() - start_);                                \
    }                                                                                              \
  }                                                                                                \
  G_STMT_END

/* Sorts `seconds` in place and returns the quantile at `fraction`, in [0, 1]. */
double bench_compute_percentile(double *seconds, size_t count, double fraction);

/* `peer_name` may be nullptr. `target_ratio` is the intended peer_seconds / own_seconds. */
void bench_print_result(const char *operation_name, int resolution, double own_seconds,
                        const char *peer_name, double peer_seconds, double target_ratio);

/* Returns the first number that `command` prints, or 0 if the peer is not installed.
 * `second_value` receives the next one, and may be nullptr. */
double bench_run_peer(const char *command, double *second_value);

void bench_write_heights(const char *path, const MhGrid *heights);

/* Renders the top and isometric views at draft quality, as the editor does during a stroke. */
void bench_render_both_views(const MhScene *scene);

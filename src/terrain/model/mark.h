/* A feature constraint that the user painted. docs/marks.md states the guarantees of each kind. */
#pragma once

#include "terrain/model/exemplar.h"
#include "terrain/model/mark-class.h"

typedef struct {
  double x, y;     /* In m. */
  double pressure; /* Factor on the radius at this point; 1 without a stylus. */
} MhMarkPoint;

/* Reference-counted, and immutable once it is in a spec. */
struct MhMark {
  const MhMarkClass *mark_class; /* nullptr for an eraser stroke; ignored in a hole. */
  double radius;                 /* In m. */
  double height;                 /* In m; NaN unless mark_class->has_height. */
  double amount;                 /* In [0, 1], if mark_class->has_amount. */
  bool is_closed;
  bool is_under_mask;   /* It precedes the water mask, which therefore overrides it. */
  void *parameters;     /* The values of mark_class->parameter_settings, or nullptr. */
  MhExemplar *exemplar; /* Of a region, or nullptr. */
  GPtrArray *holes;     /* MhMark: the eraser strokes that were subtracted from it. */
  int point_count;
  MhMarkPoint points[];
};

/* The settings that kinds share: radius, height, amount and closed. */
extern const MhSetting mh_mark_settings[];

/* Copies `points`, clamped to MH_MAX_COORDINATE. The settings have their default values. */
MhMark *mh_mark_new_for_class(const MhMarkClass *mark_class, const MhMarkPoint *points,
                              int point_count);
MhMark *mh_mark_copy(const MhMark *mark);
MhMark *mh_mark_copy_with_points(const MhMark *mark, const MhMarkPoint *points, int point_count);
MhMark *mh_mark_ref(const MhMark *mark);
void mh_mark_unref(MhMark *mark);

/* False for land cover, and for a region that sets only a climate. */
bool mh_mark_affects_heights(const MhMark *mark);

/* Includes the closing segment of a closed mark. */
int mh_mark_count_segments(const MhMark *mark);

MhMarkPoint mh_mark_point_lerp(MhMarkPoint a, MhMarkPoint b, double fraction);

/* Maps (x, y) to (offset_x + x * scale_x, offset_y + y * scale_y). */
typedef struct {
  double offset_x, offset_y; /* In m. */
  double scale_x, scale_y;
} MhMapTransform;

/* Transforms the holes too, and multiplies radii by the geometric mean of the scales. */
MhMark *mh_mark_copy_transformed(const MhMark *mark, MhMapTransform transform);

/* Returns a new array with references to the elements of `marks`, which may be nullptr. */
GPtrArray *mh_mark_array_copy(GPtrArray *marks);

/* Replaces each element with the result of mh_mark_copy_transformed(). */
void mh_mark_array_transform(GPtrArray *marks, MhMapTransform transform);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhMark, mh_mark_unref)

#include "terrain/model/mark.h"

#include "base/i18n.h"
#include "terrain/model/limits.h"

#include <math.h>

static bool
is_height_relevant(const void *values) {
  const MhMark *mark = values;
  return mark->mark_class && mark->mark_class->has_height;
}

static bool
is_amount_relevant(const void *values) {
  const MhMark *mark = values;
  return mark->mark_class && mark->mark_class->has_amount;
}

static bool
is_closed_relevant(const void *values) {
  const MhMark *mark = values;
  return mark->mark_class && mark->mark_class->is_closable && mark->point_count > 2;
}

const MhSetting mh_mark_settings[] = {
    {.name = "radius",
     .label = N_("Radius"),
     .help = N_("Distance from the centre line to the edge of the mark"),
     .unit = N_("metres"),
     .type = MH_SETTING_REAL,
     .offset = offsetof(MhMark, radius),
     .min = MH_MIN_MARK_RADIUS,
     .max = MH_MAX_EXTENT,
     .default_value = 1},
    {.name = "height",
     .label = N_("Height"),
     .help = N_("Height of a summit, lake or plateau"),
     .unit = N_("metres"),
     .type = MH_SETTING_REAL,
     .offset = offsetof(MhMark, height),
     .min = -MH_MAX_HEIGHT,
     .max = MH_MAX_HEIGHT,
     .default_value = NAN,
     .null_keyword = "none",
     .is_relevant = is_height_relevant},
    {.name = "amount",
     .label = N_("Amount"),
     .help = N_("Roughness of the terrain, or density of the forest"),
     .type = MH_SETTING_REAL,
     .offset = offsetof(MhMark, amount),
     .max = 1,
     .default_value = 1,
     .is_relevant = is_amount_relevant},
    {.name = "closed",
     .label = N_("Filled"),
     .help = N_("Cover the inside of the outline too"),
     .type = MH_SETTING_BOOL,
     .offset = offsetof(MhMark, is_closed),
     .is_relevant = is_closed_relevant},
    {},
};

static MhMarkPoint
clamp_point(MhMarkPoint point) {
  return (MhMarkPoint){CLAMP(point.x, -MH_MAX_COORDINATE, MH_MAX_COORDINATE),
                       CLAMP(point.y, -MH_MAX_COORDINATE, MH_MAX_COORDINATE), point.pressure};
}

/* Copies the members of `source` except its points. */
static MhMark *
allocate_mark(const MhMark *source, const MhMarkPoint *points, int point_count) {
  g_assert(point_count > 0);
  MhMark *mark = g_atomic_rc_box_alloc(sizeof *mark + (size_t)point_count * sizeof *points);
  *mark = *source;
  if (source->parameters)
    mark->parameters = g_memdup2(source->parameters, source->mark_class->parameters_size);
  if (source->exemplar)
    mh_exemplar_ref(source->exemplar);
  mark->holes = mh_mark_array_copy(source->holes);
  mark->point_count = point_count;
  for (int i = 0; i < point_count; i++)
    mark->points[i] = clamp_point(points[i]);
  return mark;
}

MhMark *
mh_mark_new_for_class(const MhMarkClass *mark_class, const MhMarkPoint *points, int point_count) {
  MhMark *mark = allocate_mark(&(MhMark){.mark_class = mark_class}, points, point_count);
  mh_settings_reset(mh_mark_settings, mark);
  if (mark_class && mark_class->parameter_settings) {
    mark->parameters = g_malloc0(mark_class->parameters_size);
    mh_settings_reset(mark_class->parameter_settings, mark->parameters);
  }
  return mark;
}

MhMark *
mh_mark_copy_with_points(const MhMark *mark, const MhMarkPoint *points, int point_count) {
  return allocate_mark(mark, points, point_count);
}

MhMark *
mh_mark_copy(const MhMark *mark) {
  return allocate_mark(mark, mark->points, mark->point_count);
}

MhMark *
mh_mark_ref(const MhMark *mark) {
  return g_atomic_rc_box_acquire((MhMark *)mark);
}

static void
clear_mark(void *data) {
  MhMark *mark = data;
  g_free(mark->parameters);
  g_clear_pointer(&mark->exemplar, mh_exemplar_unref);
  g_ptr_array_unref(mark->holes);
}

void
mh_mark_unref(MhMark *mark) {
  g_atomic_rc_box_release_full(mark, clear_mark);
}

bool
mh_mark_affects_heights(const MhMark *mark) {
  const MhMarkClass *mark_class = mark->mark_class;
  return mh_mark_class_affects_heights(mark_class) &&
         (!mark_class->affects_heights || mark_class->affects_heights(mark));
}

int
mh_mark_count_segments(const MhMark *mark) {
  return mark->is_closed ? mark->point_count : mark->point_count - 1;
}

MhMarkPoint
mh_mark_point_lerp(MhMarkPoint a, MhMarkPoint b, double fraction) {
  return (MhMarkPoint){a.x + fraction * (b.x - a.x), a.y + fraction * (b.y - a.y),
                       a.pressure + fraction * (b.pressure - a.pressure)};
}

/* Leaves the holes unchanged. */
static MhMark *
transform_stroke(const MhMark *source, MhMapTransform transform) {
  MhMark *mark = mh_mark_copy(source);
  double scale = sqrt(transform.scale_x * transform.scale_y);
  mark->radius = CLAMP(mark->radius * scale, MH_MIN_MARK_RADIUS, MH_MAX_EXTENT);
  if (mark->mark_class && mark->mark_class->scale_parameters)
    mark->mark_class->scale_parameters(mark->parameters, scale);
  for (MhMarkPoint *point = mark->points; point < mark->points + mark->point_count; point++)
    *point = clamp_point((MhMarkPoint){transform.offset_x + point->x * transform.scale_x,
                                       transform.offset_y + point->y * transform.scale_y,
                                       point->pressure});
  return mark;
}

MhMark *
mh_mark_copy_transformed(const MhMark *mark, MhMapTransform transform) {
  MhMark *copy = transform_stroke(mark, transform);
  for (guint i = 0; i < copy->holes->len; i++) {
    g_autoptr(MhMark) hole = copy->holes->pdata[i];
    copy->holes->pdata[i] = transform_stroke(hole, transform);
  }
  return copy;
}

GPtrArray *
mh_mark_array_copy(GPtrArray *marks) {
  GPtrArray *copy = g_ptr_array_new_full(marks ? marks->len : 0, (GDestroyNotify)mh_mark_unref);
  for (guint i = 0; marks && i < marks->len; i++)
    g_ptr_array_add(copy, mh_mark_ref(marks->pdata[i]));
  return copy;
}

void
mh_mark_array_transform(GPtrArray *marks, MhMapTransform transform) {
  for (guint i = 0; i < marks->len; i++) {
    g_autoptr(MhMark) mark = marks->pdata[i];
    marks->pdata[i] = mh_mark_copy_transformed(mark, transform);
  }
}

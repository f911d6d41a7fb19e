#include "terrain/sculpt/brush-stroke.h"

#include "base/parallel.h"
#include "terrain/context/build-context.h"
#include "terrain/sculpt/brush-ops.h"
#include "terrain/sculpt/layer-resample.h"

#include <string.h>

/* A brush of this radius already covers any map uniformly. */
constexpr float MAX_RADIUS_CELLS = 100000;

/* Fewer dabs per radius of motion leave ripples. */
constexpr double DABS_PER_RADIUS = 5;
constexpr double DABS_PER_SECOND = 24;

/* In s. A longer interval between samples is a stalled process, not a stationary pointer. */
constexpr double MAX_SAMPLE_INTERVAL = 0.5;

typedef struct {
  float x, y;   /* In cells. */
  float weight; /* In [0, 1]. */
} Dab;

/* The application of one batch of input, which may take several flushes. */
typedef struct {
  MhSculptLayer *result;        /* nullptr between passes. */
  MhGridWindow remaining_tiles; /* Threads take its first row atomically. */
  GArray *dabs;                 /* Of Dab. */
} Pass;

struct MhBrushStroke {
  MhBrushContext context;
  MhBrushTarget target;
  MhSculptLayer *current_layer;
  float **coverage; /* For each tile position; nullptr where it is 0. */

  MhStrokeSample first_sample, last_sample;
  double dab_remainder; /* The fraction of a dab that carries over to the next sample. */
  GArray *queued_dabs;  /* Of Dab, for the next pass. */
  bool has_moved;       /* Since the start of the last pass. */
  Pass pass;
};

static float
convert_to_cells(const MhBrushContext *context, double metres) {
  return (float)(metres / context->base.heights->geometry.cell_size);
}

static float
sample_initial_height(const MhBrushContext *context, MhStrokeSample sample) {
  constexpr float MAX_INDEX = 1e6F;
  return mh_sculpt_composite_sample(
      &context->base, context->initial_layer,
      (int)lroundf(mh_clamp(convert_to_cells(context, sample.x), -MAX_INDEX, MAX_INDEX)),
      (int)lroundf(mh_clamp(convert_to_cells(context, sample.y), -MAX_INDEX, MAX_INDEX)), false);
}

static void
queue_dab(MhBrushStroke *stroke, double x, double y, double pressure) {
  const MhBrushContext *context = &stroke->context;
  float strength = context->brush.strength * (float)CLAMP(pressure, 0, 1);
  /* For a converging brush, strength 1 gives weight 1, and strength 0.5 gives weight 0.2. */
  float weight = mh_sculpt_brush_is_additive(&context->brush)
                     ? strength
                     : strength * (0.2F + 0.8F * strength * strength);
  Dab dab = {convert_to_cells(context, x), convert_to_cells(context, y), weight};
  g_array_append_val(stroke->queued_dabs, dab);
}

static int
count_tiles(const MhSculptLayer *layer) {
  return layer->tile_columns * layer->tile_rows;
}

MhBrushStroke *
mh_brush_stroke_new(const MhTerrainSpec *spec, const MhSculptBase *base, const MhSculptLayer *layer,
                    MhSculptBrush brush, MhStrokeSample first_sample) {
  const MhGridGeometry *geometry = &base->heights->geometry;
  MhBrushContext context = {
      .brush = mh_sculpt_brush_resolve_inversion(brush),
      .base = mh_sculpt_base_copy_refs(base),
      .initial_layer = layer ? mh_sculpt_layer_resample(layer, geometry)
                             : mh_sculpt_layer_new(geometry->column_count, geometry->row_count),
      .radius_cells = mh_clamp(brush.radius / (float)geometry->cell_size, 1, MAX_RADIUS_CELLS),
      .height_scale = mh_sculpt_brush_get_height_scale(&brush, spec),
      .base_level = isnan(spec->sea_level) ? MH_NO_SEA_LEVEL : (float)spec->sea_level,
      .seed = mh_terrain_spec_get_noise_seed(spec, MH_NOISE_SCULPT, 0),
  };
  context.brush.stamp = brush.stamp ? mh_grid_ref(brush.stamp) : nullptr;
  context.brush.height = mh_sculpt_brush_resolve_height(
      &context.brush, spec, sample_initial_height(&context, first_sample));
  MhBrushStroke *stroke = g_new(MhBrushStroke, 1);
  *stroke = (MhBrushStroke){
      .context = context,
      .target = mh_brush_target_create(&context),
      .current_layer = mh_sculpt_layer_ref(context.initial_layer),
      .coverage = g_new0(float *, count_tiles(context.initial_layer)),
      .first_sample = first_sample,
      .last_sample = first_sample,
      .queued_dabs = g_array_new(false, false, sizeof(Dab)),
      .has_moved = true,
      .pass.dabs = g_array_new(false, false, sizeof(Dab)),
  };
  if (!mh_sculpt_brush_is_anchored(&brush))
    queue_dab(stroke, first_sample.x, first_sample.y, first_sample.pressure);
  return stroke;
}

void
mh_brush_stroke_free(MhBrushStroke *stroke) {
  MhBrushContext *context = &stroke->context;
  for (int i = 0; i < count_tiles(context->initial_layer); i++)
    g_clear_pointer(&stroke->coverage[i], mh_sculpt_tile_unref);
  g_free(stroke->coverage);
  mh_sculpt_tile_reserve(count_tiles(context->initial_layer)); /* For the next stroke. */
  mh_brush_target_clear(&stroke->target);
  g_array_unref(stroke->queued_dabs);
  g_array_unref(stroke->pass.dabs);
  g_clear_pointer(&stroke->pass.result, mh_sculpt_layer_unref);
  mh_sculpt_layer_unref(stroke->current_layer);
  mh_sculpt_layer_unref(context->initial_layer);
  mh_sculpt_base_clear(&context->base);
  if (context->brush.stamp)
    mh_grid_unref((MhGrid *)context->brush.stamp);
  g_free(stroke);
}

void
mh_brush_stroke_add_sample(MhBrushStroke *stroke, MhStrokeSample sample) {
  const MhBrushContext *context = &stroke->context;
  MhStrokeSample previous = stroke->last_sample;
  sample.time = fmax(sample.time, previous.time);
  stroke->last_sample = sample;
  stroke->has_moved |= sample.x != previous.x || sample.y != previous.y;
  if (mh_sculpt_brush_is_anchored(&context->brush))
    return;
  double dx = sample.x - previous.x;
  double dy = sample.y - previous.y;
  double new_dabs =
      convert_to_cells(context, hypot(dx, dy)) / context->radius_cells * DABS_PER_RADIUS +
      fmin(sample.time - previous.time, MAX_SAMPLE_INTERVAL) * DABS_PER_SECOND;
  int dab_count = (int)fmin(stroke->dab_remainder + new_dabs, G_MAXINT16);
  for (int i = 1; i <= dab_count; i++) {
    double fraction = (i - stroke->dab_remainder) / new_dabs;
    queue_dab(stroke, previous.x + fraction * dx, previous.y + fraction * dy,
              previous.pressure + fraction * (sample.pressure - previous.pressure));
  }
  stroke->dab_remainder = fmod(stroke->dab_remainder + new_dabs, 1);
}

/* Returns 1 at the centre and 0 from `radius` on. Even at `falloff` 0 the edge is one cell wide. */
MH_INLINE float
compute_falloff_weight(float dx, float dy, float radius, float falloff) {
  float t = mh_clamp((radius - mh_hypot(dx, dy)) * (1 / mh_max(falloff * radius, 1)), 0, 1);
  return t * t * (3 - 2 * t);
}

/* In these three functions, (left, top) is the first sample of the tile, in cells. */
MH_VECTORISED static void
add_dab_coverage(const MhBrushContext *context, Dab dab, float left, float top,
                 float *restrict coverage) {
  float radius = context->radius_cells;
  float falloff = context->brush.falloff;
  float saturation = mh_sculpt_brush_is_additive(&context->brush) ? 0 : 1;
  int first_row = (int)mh_clamp(dab.y - radius - top, 0, MH_SCULPT_TILE_SIZE);
  int end_row = (int)mh_clamp(dab.y + radius - top + 1, 0, MH_SCULPT_TILE_SIZE);
  for (int row = first_row; row < end_row; row++) {
    float *values = coverage + (size_t)row * MH_SCULPT_TILE_SIZE;
#pragma omp simd
    for (int i = 0; i < MH_SCULPT_TILE_SIZE; i++)
      values[i] += dab.weight * (1 - saturation * values[i]) *
                   compute_falloff_weight(left + (float)i - dab.x, top + (float)row - dab.y, radius,
                                          falloff);
  }
}

MH_VECTORISED static void
compute_ramp_coverage(const MhBrushContext *context, float left, float top,
                      float *restrict coverage) {
  MhSegment segment = context->segment;
  MhSculptBrush brush = context->brush;
  float radius = context->radius_cells;
#pragma omp simd
  for (int i = 0; i < MH_SCULPT_TILE_AREA; i++) {
    int row = i / MH_SCULPT_TILE_SIZE;
    float x = left + (float)(i % MH_SCULPT_TILE_SIZE);
    float y = top + (float)row;
    float t = mh_segment_project_point(segment, x, y);
    coverage[i] = brush.strength * compute_falloff_weight(x - segment.x - t * segment.dx,
                                                          y - segment.y - t * segment.dy, radius,
                                                          brush.falloff);
  }
}

MH_VECTORISED static void
compute_stamp_coverage(const MhBrushContext *context, float left, float top,
                       float *restrict coverage) {
  MhSegment segment = context->segment;
  MhSculptBrush brush = context->brush;
  const MhGrid stamp = *brush.stamp;
  float radius = context->radius_cells;
  /* A drag rotates the north of the stamp toward the pointer; jitter during a click does not. */
  float length = mh_hypot(segment.dx, segment.dy);
  bool is_rotated = length > 0.1F * radius;
  float scale =
      (float)(MIN(stamp.geometry.column_count, stamp.geometry.row_count) - 1) / (2 * radius);
  float cosine = scale * (is_rotated ? -segment.dy / length : 1);
  float sine = scale * (is_rotated ? segment.dx / length : 0);
#pragma omp simd
  for (int i = 0; i < MH_SCULPT_TILE_AREA; i++) {
    int row = i / MH_SCULPT_TILE_SIZE;
    float x = left + (float)(i % MH_SCULPT_TILE_SIZE) - segment.x;
    float y = top + (float)row - segment.y;
    coverage[i] = brush.strength * compute_falloff_weight(x, y, radius, brush.falloff) *
                  mh_grid_sample_at_cell(
                      &stamp, (float)(stamp.geometry.column_count - 1) / 2 + x * cosine + y * sine,
                      (float)(stamp.geometry.row_count - 1) / 2 + y * cosine - x * sine);
  }
}

static bool
dab_intersects_tile(Dab dab, float radius, float left, float top) {
  return mh_hypot(dab.x - mh_clamp(dab.x, left, left + MH_SCULPT_TILE_SIZE - 1),
                  dab.y - mh_clamp(dab.y, top, top + MH_SCULPT_TILE_SIZE - 1)) < radius;
}

/* Returns whether any dab of the pass intersects the tile. */
static bool
apply_dabs(const MhBrushStroke *stroke, int tile_x, int tile_y) {
  const MhBrushContext *context = &stroke->context;
  float **coverage = &stroke->coverage[tile_y * context->initial_layer->tile_columns + tile_x];
  float left = (float)(tile_x * MH_SCULPT_TILE_SIZE);
  float top = (float)(tile_y * MH_SCULPT_TILE_SIZE);
  bool has_changed = false;
  for (guint i = 0; i < stroke->pass.dabs->len; i++) {
    Dab dab = g_array_index(stroke->pass.dabs, Dab, i);
    if (!dab_intersects_tile(dab, context->radius_cells, left, top))
      continue;
    if (!*coverage)
      *coverage = memset(mh_sculpt_tile_new(), 0, MH_SCULPT_TILE_AREA * sizeof(float));
    add_dab_coverage(context, dab, left, top, *coverage);
    has_changed = true;
  }
  if (has_changed)
    mh_brush_apply_coverage(context, &stroke->target, *coverage, tile_x, tile_y,
                            stroke->pass.result);
  return has_changed;
}

/* Returns whether the ramp or stamp may intersect the tile. */
static bool
apply_anchored_brush(const MhBrushStroke *stroke, int tile_x, int tile_y) {
  constexpr float HALF_SIZE = MH_SCULPT_TILE_SIZE / 2.0F;
  constexpr float HALF_DIAGONAL = 0.71F * MH_SCULPT_TILE_SIZE;
  const MhBrushContext *context = &stroke->context;
  float left = (float)(tile_x * MH_SCULPT_TILE_SIZE);
  float top = (float)(tile_y * MH_SCULPT_TILE_SIZE);
  MhSegment segment = context->segment;
  bool is_ramp = context->brush.kind == MH_BRUSH_RAMP;
  float t = is_ramp ? mh_segment_project_point(segment, left + HALF_SIZE, top + HALF_SIZE) : 0;
  if (mh_hypot(segment.x + t * segment.dx - left - HALF_SIZE,
               segment.y + t * segment.dy - top - HALF_SIZE) >
      context->radius_cells + HALF_DIAGONAL)
    return false;
  float coverage[MH_SCULPT_TILE_AREA];
  (is_ramp ? compute_ramp_coverage : compute_stamp_coverage)(context, left, top, coverage);
  mh_brush_apply_coverage(context, &stroke->target, coverage, tile_x, tile_y, stroke->pass.result);
  return true;
}

typedef struct {
  MhBrushStroke *stroke;
  int tile_budget; /* Atomic. */
} FlushTaskData;

static void
flush_next_row(int, int, void *data) {
  FlushTaskData *task = data;
  MhGridWindow *tiles = &task->stroke->pass.remaining_tiles;
  if (g_atomic_int_get(&task->tile_budget) <= 0)
    return;
  bool is_anchored = mh_sculpt_brush_is_anchored(&task->stroke->context.brush);
  int tile_y = g_atomic_int_add(&tiles->row, 1);
  int processed_count = 0;
  for (int tile_x = tiles->column; tile_x < tiles->end_column; tile_x++)
    processed_count +=
        (is_anchored ? apply_anchored_brush : apply_dabs)(task->stroke, tile_x, tile_y);
  g_atomic_int_add(&task->tile_budget, -processed_count);
}

/* Returns the bounding rectangle of `dabs`, in tiles. */
static MhGridWindow
compute_tile_bounds(const MhBrushContext *context, const Dab *dabs, guint dab_count) {
  MhRange x = {INFINITY, -INFINITY};
  MhRange y = x;
  for (guint i = 0; i < dab_count; i++) {
    x = (MhRange){mh_min(x.min, dabs[i].x), mh_max(x.max, dabs[i].x)};
    y = (MhRange){mh_min(y.min, dabs[i].y), mh_max(y.max, dabs[i].y)};
  }
  float radius = context->radius_cells;
  MhGridGeometry tile_grid = {context->initial_layer->tile_columns,
                              context->initial_layer->tile_rows, .cell_size = MH_SCULPT_TILE_SIZE};
  return mh_grid_geometry_get_window(&tile_grid, x.min - radius - MH_SCULPT_TILE_SIZE + 1,
                                     y.min - radius - MH_SCULPT_TILE_SIZE + 1, x.max + radius,
                                     y.max + radius);
}

static void
update_segment(MhBrushContext *context, MhStrokeSample first, MhStrokeSample last) {
  context->segment =
      mh_segment_from_vector(convert_to_cells(context, first.x), convert_to_cells(context, first.y),
                             convert_to_cells(context, last.x - first.x),
                             convert_to_cells(context, last.y - first.y), 1e-6F);
  context->start_height = sample_initial_height(context, first);
  context->end_height = sample_initial_height(context, last);
}

static void
start_pass(MhBrushStroke *stroke) {
  MhBrushContext *context = &stroke->context;
  Pass *pass = &stroke->pass;
  GArray *empty_queue = g_array_set_size(pass->dabs, 0);
  pass->dabs = stroke->queued_dabs;
  stroke->queued_dabs = empty_queue;
  stroke->has_moved = false;
  if (mh_sculpt_brush_is_anchored(&context->brush)) {
    update_segment(context, stroke->first_sample, stroke->last_sample);
    MhSegment segment = context->segment;
    Dab ends[] = {{segment.x, segment.y}, {segment.x + segment.dx, segment.y + segment.dy}};
    /* Each pass replaces the ramp or stamp of the previous one. */
    pass->result = mh_sculpt_layer_copy(context->initial_layer);
    pass->remaining_tiles =
        compute_tile_bounds(context, ends, context->brush.kind == MH_BRUSH_RAMP ? 2 : 1);
  } else {
    pass->result = mh_sculpt_layer_copy(stroke->current_layer);
    pass->remaining_tiles =
        compute_tile_bounds(context, (const Dab *)pass->dabs->data, pass->dabs->len);
  }
  if (mh_grid_window_has_min_size(pass->remaining_tiles, 1))
    mh_brush_target_prepare_tiles(&stroke->target, context, pass->remaining_tiles);
}

bool
mh_brush_stroke_has_pending_work(const MhBrushStroke *stroke) {
  return stroke->pass.result ||
         (mh_sculpt_brush_is_anchored(&stroke->context.brush) ? stroke->has_moved
                                                              : stroke->queued_dabs->len > 0);
}

const MhSculptLayer *
mh_brush_stroke_flush(MhBrushStroke *stroke, int max_tiles) {
  Pass *pass = &stroke->pass;
  if (!mh_brush_stroke_has_pending_work(stroke))
    return stroke->current_layer;
  if (!pass->result)
    start_pass(stroke);
  mh_parallel_for(MAX(pass->remaining_tiles.end_row - pass->remaining_tiles.row, 0), 1,
                  flush_next_row, &(FlushTaskData){stroke, max_tiles});
  if (!mh_grid_window_has_min_size(pass->remaining_tiles, 1)) {
    mh_sculpt_layer_unref(stroke->current_layer);
    stroke->current_layer = g_steal_pointer(&pass->result);
  }
  return stroke->current_layer;
}

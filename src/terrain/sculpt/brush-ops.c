#include "terrain/sculpt/brush-ops.h"

#include "terrain/model/limits.h"

/* Height change from one dab of weight 1, as a fraction of `height_scale`. */
constexpr float RAISE_RATE = 0.06F;
constexpr float ROUGHEN_RATE = 0.025F;

/* Half of the fraction of each terrace step in which the riser climbs. */
constexpr float RISER_HALF_WIDTH = 0.22F;

/* Greater coverage counts as 1, so that flattening and erasing reach their exact values. */
constexpr float FULL_COVERAGE = 0.999F;

typedef struct {
  const MhBrushContext *context;
  const float *coverage;
  int tile_x, tile_y;
  MhChannelTiles initial_tiles;
  MhSculptLayer *result;
} TileEdit;

static const float *
get_tile_or_zeros(const float *tile) {
  return tile ? tile : mh_zero_sculpt_tile;
}

/* Adds `amount` * coverage * `field`. A `field` of nullptr stands for 1. */
MH_VECTORISED static void
add_to_channel(const TileEdit *edit, MhSculptChannel channel, float amount, const float *field) {
  const float *initial = get_tile_or_zeros(edit->initial_tiles.channels[channel]);
  const float *coverage = edit->coverage;
  const float *factors = get_tile_or_zeros(field);
  float constant_factor = field ? 0 : 1;
  float *restrict tile = mh_sculpt_tile_new();
#pragma omp simd
  for (int i = 0; i < MH_SCULPT_TILE_AREA; i++)
    tile[i] = mh_clamp(initial[i] + amount * coverage[i] * (factors[i] + constant_factor),
                       -MH_MAX_HEIGHT, MH_MAX_HEIGHT);
  mh_sculpt_layer_set_tile(edit->result, edit->tile_x, edit->tile_y, channel, tile);
}

static void
add_to_offset(const TileEdit *edit, float amount, const float *field) {
  add_to_channel(edit, MH_CHANNEL_OFFSET, amount, field);
  if (edit->result->source)
    add_to_channel(edit, MH_CHANNEL_OFFSET_EDIT, amount, field);
}

/* Interpolates toward `constant` + `field` by the coverage. A `field` of nullptr stands for 0. */
MH_VECTORISED static void
blend_channel(const TileEdit *edit, MhSculptChannel channel, float constant, const float *field) {
  const float *initial = get_tile_or_zeros(edit->initial_tiles.channels[channel]);
  const float *coverage = edit->coverage;
  const float *values = get_tile_or_zeros(field);
  float *restrict tile = mh_sculpt_tile_new();
#pragma omp simd
  for (int i = 0; i < MH_SCULPT_TILE_AREA; i++)
    tile[i] = coverage[i] > FULL_COVERAGE ? constant + values[i]
                                          : mh_lerp(initial[i], constant + values[i], coverage[i]);
  mh_sculpt_layer_set_tile(edit->result, edit->tile_x, edit->tile_y, channel, tile);
}

/* Blends a value channel and, in a layer with a source, its edit and opacity channels. */
static void
blend_value(const TileEdit *edit, MhSculptChannel channel, float constant, const float *field) {
  blend_channel(edit, channel, constant, field);
  if (!edit->result->source)
    return;
  blend_channel(edit, MH_CHANNEL_FIRST_EDIT + channel, constant, field);
  blend_channel(edit, MH_CHANNEL_FIRST_OPACITY + channel, 1, nullptr);
}

/* Stores absolute heights, which then hold at any resolution and for any seed. */
static void
replace_heights(const TileEdit *edit, float constant, const float *field) {
  blend_value(edit, MH_CHANNEL_REPLACE_WEIGHT, 1, nullptr);
  blend_value(edit, MH_CHANNEL_OFFSET, constant, field);
}

static void
load_initial_heights(const TileEdit *edit, float out[MH_SCULPT_TILE_AREA]) {
  mh_sculpt_composite_tile(&edit->context->base, edit->initial_tiles, edit->tile_x, edit->tile_y,
                           out, MH_SCULPT_TILE_SIZE);
}

MH_VECTORISED static void
apply_terrace(const TileEdit *edit) {
  const MhBrushContext *context = edit->context;
  float heights[MH_SCULPT_TILE_AREA] = {};
  load_initial_heights(edit, heights);
  float step_height = mh_max(fabsf(context->brush.height), 0.01F);
  /* No tread lies at sea level, where it would be neither land nor water. */
  float origin = context->base_level > MH_NO_SEA_LEVEL ? context->base_level + step_height / 2 : 0;
#pragma omp simd
  for (int i = 0; i < MH_SCULPT_TILE_AREA; i++) {
    float steps = (heights[i] - origin) * (1 / step_height);
    float whole_steps = (float)mh_floor_to_int(steps);
    heights[i] = origin + step_height * (whole_steps + mh_smoothstep(0.5F - RISER_HALF_WIDTH,
                                                                     0.5F + RISER_HALF_WIDTH,
                                                                     steps - whole_steps));
  }
  replace_heights(edit, 0, heights);
}

MH_VECTORISED static void
apply_ramp(const TileEdit *edit) {
  MhSegment segment = edit->context->segment;
  float rise = edit->context->end_height - edit->context->start_height;
  int left = edit->tile_x * MH_SCULPT_TILE_SIZE;
  int top = edit->tile_y * MH_SCULPT_TILE_SIZE;
  float heights[MH_SCULPT_TILE_AREA];
#pragma omp simd
  for (int i = 0; i < MH_SCULPT_TILE_AREA; i++) {
    int row = i / MH_SCULPT_TILE_SIZE;
    heights[i] = rise * mh_segment_project_point(segment, (float)(left + i % MH_SCULPT_TILE_SIZE),
                                                 (float)(top + row));
  }
  replace_heights(edit, edit->context->start_height, heights);
}

/* Limits `height_changes` so that erosion stays above the base level. */
MH_VECTORISED static void
apply_erosion(const TileEdit *edit, float *restrict height_changes) {
  float heights[MH_SCULPT_TILE_AREA] = {};
  load_initial_heights(edit, heights);
  float base_level = edit->context->base_level;
#pragma omp simd
  for (int i = 0; i < MH_SCULPT_TILE_AREA; i++)
    height_changes[i] =
        mh_max(height_changes[i], -MH_MAX_BRUSH_INCISION * mh_max(heights[i] - base_level, 0));
  add_to_offset(edit, 1, height_changes);
}

/* The smooth weight removes the fine detail of the terrain. The offset removes the rest, up to the
 * size of the brush. */
MH_VECTORISED static void
apply_smoothing(const TileEdit *edit, float *restrict target_heights) {
  float blurred[MH_SCULPT_TILE_AREA];
  mh_sculpt_base_load_blurred_tile(&edit->context->base, edit->tile_x, edit->tile_y, blurred);
  const float *replace_weights =
      get_tile_or_zeros(edit->initial_tiles.channels[MH_CHANNEL_REPLACE_WEIGHT]);
#pragma omp simd
  for (int i = 0; i < MH_SCULPT_TILE_AREA; i++)
    target_heights[i] -= (1 - replace_weights[i]) * blurred[i];
  blend_value(edit, MH_CHANNEL_SMOOTH_WEIGHT, 1, nullptr);
  blend_value(edit, MH_CHANNEL_OFFSET, 0, target_heights);
}

static void
erase_channels(const TileEdit *edit) {
  for (MhSculptChannel channel = 0; channel < MH_VALUE_CHANNEL_COUNT; channel++)
    if (edit->initial_tiles.channels[channel] || edit->result->source)
      blend_value(edit, channel, 0, nullptr);
}

void
mh_brush_apply_coverage(const MhBrushContext *context, const MhBrushTarget *target,
                        const float *coverage, int tile_x, int tile_y, MhSculptLayer *result) {
  const MhSculptBrush *brush = &context->brush;
  TileEdit edit = {
      .context = context,
      .coverage = coverage,
      .tile_x = tile_x,
      .tile_y = tile_y,
      .initial_tiles = mh_sculpt_layer_get_tiles(context->initial_layer, tile_x, tile_y),
      .result = result,
  };
  float target_values[MH_SCULPT_TILE_AREA];
  mh_brush_target_load_tile(target, tile_x, tile_y, target_values);
  switch (brush->kind) {
  case MH_BRUSH_RAISE:
    add_to_offset(&edit, RAISE_RATE * context->height_scale, nullptr);
    break;
  case MH_BRUSH_LOWER:
    add_to_offset(&edit, -RAISE_RATE * context->height_scale, nullptr);
    break;
  case MH_BRUSH_SMOOTH:
    apply_smoothing(&edit, target_values);
    break;
  case MH_BRUSH_FLATTEN:
    replace_heights(&edit, brush->height, nullptr);
    break;
  case MH_BRUSH_ROUGHEN:
    add_to_offset(&edit, ROUGHEN_RATE * context->height_scale, target_values);
    break;
  case MH_BRUSH_TERRACE:
    apply_terrace(&edit);
    break;
  case MH_BRUSH_ERODE:
    apply_erosion(&edit, target_values);
    break;
  case MH_BRUSH_RAMP:
    apply_ramp(&edit);
    break;
  case MH_BRUSH_STAMP:
    add_to_offset(&edit, brush->is_inverted ? -brush->height : brush->height, nullptr);
    break;
  case MH_BRUSH_ERASE:
    erase_channels(&edit);
    break;
  }
}

#include "render/vegetation/tree-renderer.h"

#include "base/parallel.h"
#include "raster/pixel.h"
#include "render/shading/lighting.h"
#include "render/vegetation/tree-sprite.h"

#include <string.h>

/* Sprites are rendered for this many pitches, from horizontal to vertical. */
static constexpr int PITCH_COUNT = 7;

static constexpr int CELLS_PER_SLICE = 32;
static constexpr int PIXEL_BATCH_SIZE = 16;
static constexpr uint32_t BARK_COLOUR = 0x6A5644;
static constexpr uint32_t SNOW_COLOUR = 0xE8ECF0;

/* Projected heights in pixels over which a tree fades in. Smaller trees appear only as the forest
 * material. */
static constexpr MhRange FADE_IN_HEIGHTS = {1.5F, 3};

/* In tree heights. */
static constexpr float MAX_SHADOW_LENGTH = 4;

typedef struct {
  float left, top, right, bottom; /* In pixels. */
} Box;

static constexpr Box EMPTY_BOX = {MH_UNBOUNDED, MH_UNBOUNDED, -MH_UNBOUNDED, -MH_UNBOUNDED};

typedef struct {
  Box tree_bounds, shadow_bounds;
  float depth; /* Of the furthest visible tree in m, or -MH_UNBOUNDED without one. */

  int index;
} ScatterCell;

struct MhTreeRenderer {
  MhTreeScatter scatter;
  MhProjection projection;
  MhLighting lighting;
  const MhRenderOptions *options;
  GArray *cells; /* Of ScatterCell; only visible ones, sorted back to front. */
  MhSprite sprites[PITCH_COUNT][MH_TREE_KIND_COUNT][MH_TREE_VARIANT_COUNT];
};

typedef struct {
  MhTree tree;
  MhProjectedPoint centre;
} ProjectedTree;

static Box
get_box_around(MhProjectedPoint point, float world_radius) {
  float radius = world_radius * point.scale;
  return (Box){point.x - radius, point.y - radius, point.x + radius, point.y + radius};
}

static Box
unite_boxes(Box a, Box b) {
  return (Box){mh_min(a.left, b.left), mh_min(a.top, b.top), mh_max(a.right, b.right),
               mh_max(a.bottom, b.bottom)};
}

static MhGridWindow
clip_box(Box box, MhGridWindow window) {
  return (MhGridWindow){
      (int)mh_clamp(box.left, (float)window.column, (float)window.end_column),
      (int)mh_clamp(box.top, (float)window.row, (float)window.end_row),
      (int)mh_clamp(box.right + 1, (float)window.column, (float)window.end_column),
      (int)mh_clamp(box.bottom + 1, (float)window.row, (float)window.end_row)};
}

static bool
box_intersects_window(Box box, MhGridWindow window) {
  return mh_grid_window_has_min_size(clip_box(box, window), 1);
}

/* Returns false if `tree` is too small to be visible or too close to the camera. */
static bool
project_tree(const MhTreeRenderer *renderer, const MhTree *tree, ProjectedTree *projected) {
  const MhProjection *projection = &renderer->projection;
  *projected = (ProjectedTree){
      *tree, mh_project_point(projection, tree->x, tree->y,
                              tree->z + 0.5F * tree->height / projection->exaggeration)};
  return tree->height * projected->centre.scale > FADE_IN_HEIGHTS.min &&
         (!projection->has_perspective || projected->centre.depth > tree->height);
}

/* A smaller tree's shadow would not be distinguishable from the forest material. */
static bool
casts_shadow(const ProjectedTree *projected) {
  return projected->tree.height * projected->centre.scale > 2 * FADE_IN_HEIGHTS.max;
}

static Box
get_tree_box(const ProjectedTree *projected) {
  Box box = get_box_around(projected->centre, MH_SPRITE_EXTENT / 2 * projected->tree.height);
  float half_width = 1.1F * mh_crowns[projected->tree.kind].radius * projected->tree.height *
                         projected->centre.scale +
                     1;
  return (Box){projected->centre.x - half_width, box.top, projected->centre.x + half_width,
               box.bottom};
}

static Box
compute_shadow_box(const MhTreeRenderer *renderer, const MhTree *tree) {
  const MhProjection *projection = &renderer->projection;
  const MhGrid *heights = renderer->scatter.context.level->heights;
  MhDirection sun = renderer->lighting.sun_direction;
  MhProjectedPoint shadow_end = mh_project_point(projection, tree->x, tree->y, tree->z);
  float radius = 1.2F * mh_crowns[tree->kind].radius * tree->height;
  Box box = get_box_around(shadow_end, radius);
  /* Follows the sun ray from the treetop until it is below the terrain. */
  float clearance = tree->height;
  for (int step = 1; step <= (int)MAX_SHADOW_LENGTH && clearance > 0; step++) {
    float distance = (float)step * tree->height;
    float x = tree->x - distance * sun.east;
    float y = tree->y - distance * sun.south;
    float z = mh_grid_sample_at_world(heights, x, y);
    clearance = tree->height - distance * sun.up + (tree->z - z) * projection->exaggeration;
    shadow_end = mh_project_point(projection, x, y, z);
    box = !projection->has_perspective || shadow_end.depth > tree->height
              ? unite_boxes(box, get_box_around(shadow_end, radius))
              : box;
  }
  return box;
}

/* Conservative test over the scene's whole height range. */
static bool
is_cell_potentially_visible(const MhTreeRenderer *renderer, int index) {
  const MhTreeScatter *scatter = &renderer->scatter;
  float cell_extent = MH_SCATTER_CELL_SIZE * scatter->spacing;
  int cell_y = index / scatter->cell_columns;
  float x = ((float)(index % scatter->cell_columns) + 0.5F) * cell_extent;
  float y = ((float)cell_y + 0.5F) * cell_extent;
  float height = (float)scatter->context.appearance.tree_height;
  float influence_radius = cell_extent + MAX_SHADOW_LENGTH * height;
  MhProjectedPoint low =
      mh_project_point(&renderer->projection, x, y, scatter->context.scene->height_range.min);
  MhProjectedPoint high =
      mh_project_point(&renderer->projection, x, y, scatter->context.scene->height_range.max);
  if (renderer->projection.has_perspective && mh_min(low.depth, high.depth) < 2 * influence_radius)
    return mh_max(low.depth, high.depth) > -influence_radius;
  return 2 * height * mh_max(low.scale, high.scale) > FADE_IN_HEIGHTS.min &&
         box_intersects_window(
             unite_boxes(get_box_around(low, 2 * influence_radius),
                         get_box_around(high, 2 * influence_radius)),
             (MhGridWindow){0, 0, renderer->projection.width, renderer->projection.height});
}

static bool
should_stop(const MhTreeRenderer *renderer) {
  return mh_render_should_stop(renderer->options, renderer->scatter.context.scene);
}

static void
compute_cell_bounds(int first, int end, void *data) {
  const MhTreeRenderer *renderer = data;
  MhTree trees[MH_MAX_SPAN_LENGTH];
  for (int n = first; n < end && !should_stop(renderer); n++) {
    ScatterCell *cell = &g_array_index(renderer->cells, ScatterCell, n);
    int count = mh_tree_scatter_generate_cell(&renderer->scatter, cell->index, trees);
    ProjectedTree projected;
    for (int i = 0; i < count; i++) {
      if (!project_tree(renderer, &trees[i], &projected))
        continue;
      cell->tree_bounds = unite_boxes(cell->tree_bounds, get_tree_box(&projected));
      if (casts_shadow(&projected))
        cell->shadow_bounds =
            unite_boxes(cell->shadow_bounds, compute_shadow_box(renderer, &trees[i]));
      cell->depth = mh_max(cell->depth, projected.centre.depth);
    }
  }
}

static int
compare_cell_depths(gconstpointer a, gconstpointer b) {
  return (((const ScatterCell *)a)->depth < ((const ScatterCell *)b)->depth) -
         (((const ScatterCell *)a)->depth > ((const ScatterCell *)b)->depth);
}

/* Returns the index of the sprite pitch nearest to the view angle at (x, y, z). */
static int
select_pitch_index(const MhProjection *projection, float x, float y, float z) {
  float angle = projection->has_perspective ? atan2f((projection->z - z) * projection->exaggeration,
                                                     mh_hypot(projection->x - x, projection->y - y))
                                            : asinf(-projection->forward.up);
  return (int)lroundf(mh_linearstep(0, (float)G_PI / 2, angle) * (PITCH_COUNT - 1));
}

static void
render_sprites(int pitch_index, int, void *data) {
  MhTreeRenderer *renderer = data;
  MhProjection projection = renderer->projection;
  if (!projection.has_perspective && pitch_index != select_pitch_index(&projection, 0, 0, 0))
    return;
  mh_projection_set_orientation(&projection,
                                atan2f(projection.right.south, projection.right.east) * 180 / G_PI,
                                90.0 * pitch_index / (PITCH_COUNT - 1));
  for (MhTreeKind kind = 0; kind < MH_TREE_KIND_COUNT; kind++)
    for (int variant = 0; variant < MH_TREE_VARIANT_COUNT; variant++)
      renderer->sprites[pitch_index][kind][variant] =
          mh_render_tree_sprite(kind, variant, &projection, renderer->lighting.sun_direction);
}

MhTreeRenderer *
mh_tree_renderer_new(const MhScene *scene, const MhProjection *projection,
                     const MhRenderOptions *options) {
  g_autoptr(MhTreeRenderer) renderer = g_new0(MhTreeRenderer, 1);
  renderer->scatter = mh_create_tree_scatter(scene);
  renderer->projection = *projection;
  renderer->lighting = mh_compute_lighting(renderer->scatter.context.sun_direction);
  renderer->options = options;
  renderer->cells = g_array_new(false, false, sizeof(ScatterCell));
  for (int index = 0; index < renderer->scatter.cell_columns * renderer->scatter.cell_rows; index++)
    if (is_cell_potentially_visible(renderer, index))
      g_array_append_vals(renderer->cells,
                          &(ScatterCell){.tree_bounds = EMPTY_BOX,
                                         .shadow_bounds = EMPTY_BOX,
                                         .depth = -MH_UNBOUNDED,
                                         .index = index},
                          1);
  mh_parallel_for((int)renderer->cells->len, 16, compute_cell_bounds, renderer);
  g_array_sort(renderer->cells, compare_cell_depths);
  while (renderer->cells->len > 0 &&
         g_array_index(renderer->cells, ScatterCell, renderer->cells->len - 1).depth ==
             -MH_UNBOUNDED)
    g_array_set_size(renderer->cells, renderer->cells->len - 1);
  if (renderer->cells->len == 0 || should_stop(renderer))
    return nullptr;
  mh_parallel_for(PITCH_COUNT, 1, render_sprites, renderer);
  return g_steal_pointer(&renderer);
}

void
mh_tree_renderer_free(MhTreeRenderer *renderer) {
  for (int pitch_index = 0; pitch_index < PITCH_COUNT; pitch_index++)
    for (int kind = 0; kind < MH_TREE_KIND_COUNT; kind++)
      for (int variant = 0; variant < MH_TREE_VARIANT_COUNT; variant++)
        mh_sprite_clear(&renderer->sprites[pitch_index][kind][variant]);
  g_array_unref(renderer->cells);
  g_free(renderer);
}

MH_INLINE size_t
get_window_index(MhGridWindow window, int column, int row) {
  return (size_t)(row - window.row) * (size_t)(window.end_column - window.column) +
         (size_t)(column - window.column);
}

/* Scales space so that the crown is a unit sphere, and tests each hit's sun ray against it. */
MH_VECTORISED static void
cast_tree_shadow(const MhTreeRenderer *renderer, const MhTree *tree, MhGridWindow window,
                 const MhHitBuffer hits) {
  MhCrown crown = mh_crowns[tree->kind];
  MhDirection sun = renderer->lighting.sun_direction;
  float horizontal_scale = 1 / (crown.radius * tree->height);
  float vertical_scale = renderer->projection.exaggeration / (crown.half_height * tree->height);
  MhDirection centre = {tree->x, tree->y,
                        tree->z +
                            crown.centre_height * tree->height / renderer->projection.exaggeration};
  sun.up *= crown.radius / crown.half_height;
  float inverse_length_squared = 1 / mh_direction_dot(sun, sun);
  MhGridWindow clipped = clip_box(compute_shadow_box(renderer, tree), window);
  for (int row = clipped.row; row < clipped.end_row; row++) {
    size_t first = get_window_index(window, clipped.column, row);
    size_t end = first + (size_t)(clipped.end_column - clipped.column);
#pragma omp simd
    for (size_t i = first; i < end; i++) {
      MhDirection offset = {(hits.x[i] - centre.east) * horizontal_scale,
                            (hits.y[i] - centre.south) * horizontal_scale,
                            (hits.z[i] - centre.up) * vertical_scale};
      float ray_distance = mh_max(-mh_direction_dot(offset, sun) * inverse_length_squared, 0);
      offset =
          (MhDirection){offset.east + ray_distance * sun.east,
                        offset.south + ray_distance * sun.south, offset.up + ray_distance * sun.up};
      float squared_distance = mh_direction_dot(offset, offset) +
                               crown.taper * (mh_square(offset.east) + mh_square(offset.south)) *
                                   mh_max(1 + 4 * offset.up, 0);
      hits.tree_shadow[i] =
          mh_max(hits.tree_shadow[i], 0.9F * mh_linearstep(1.1F, 0.7F, squared_distance));
    }
  }
}

void
mh_tree_renderer_cast_shadows(const MhTreeRenderer *renderer, MhGridWindow window,
                              const MhHitBuffer *hits) {
  const MhShadingContext *context = &renderer->scatter.context;
  size_t count = get_window_index(window, window.column, window.end_row);
  memset(hits->tree_shadow, 0, count * sizeof *hits->tree_shadow);
  for (size_t i = 0; i < count; i++)
    if (hits->kinds[i] == MH_HIT_NONE)
      hits->x[i] = hits->y[i] = hits->z[i] = MH_UNBOUNDED;
    else if (renderer->projection.forward.up < -0.9999F) /* The top camera does not write z. */
      hits->z[i] = mh_surface_sample_top_height(&context->scene->surface, hits->x[i], hits->y[i]);

  MhTree trees[MH_MAX_SPAN_LENGTH];
  for (guint n = 0;
       context->appearance.show_shadows && n < renderer->cells->len && !should_stop(renderer);
       n++) {
    const ScatterCell *cell = &g_array_index(renderer->cells, ScatterCell, n);
    if (!box_intersects_window(cell->shadow_bounds, window))
      continue;
    ProjectedTree projected;
    for (int i = mh_tree_scatter_generate_cell(&renderer->scatter, cell->index, trees); i-- > 0;)
      if (project_tree(renderer, &trees[i], &projected) && casts_shadow(&projected))
        cast_tree_shadow(renderer, &trees[i], window, *hits);
  }
}

typedef struct {
  const MhTreeRenderer *renderer;
  const MhAtmosphere *atmosphere;
  MhGridWindow window;
  float *depth_buffer;
  uint32_t *pixels;
} RenderTarget;

MH_VECTORISED static void
draw_tree(const RenderTarget *target, const ProjectedTree *projected) {
  const MhTreeRenderer *renderer = target->renderer;
  const MhTree *tree = &projected->tree;
  const MhSprite *sprite =
      &renderer->sprites[select_pitch_index(&renderer->projection, tree->x, tree->y, tree->z)]
                        [tree->kind][tree->variant];
  float size = MH_SPRITE_EXTENT * tree->height * projected->centre.scale;
  int level = 0;
  while (level + 1 < MH_SPRITE_LEVEL_COUNT && (float)sprite->levels[level]->width > 2 * size)
    level++;
  const uint32_t *texels = sprite->levels[level]->pixels;
  const MhGridGeometry geometry = {sprite->levels[level]->width, sprite->levels[level]->height};
  float texels_per_pixel = (float)geometry.column_count / size;
  float left =
      (0.5F - projected->centre.x) * texels_per_pixel + (float)(geometry.column_count - 1) / 2;
  float top = (0.5F - projected->centre.y) * texels_per_pixel + (float)(geometry.row_count - 1) / 2;

  MhColour foliage = mh_colour_unpack(tree->foliage_colour) *
                     mh_colour_lerp((MhColour){0.72F, 0.84F, 0.92F},
                                    (MhColour){1.36F, 1.18F, 1.04F}, tree->foliage_tint);
  foliage =
      mh_colour_lerp(foliage, mh_colour_unpack(SNOW_COLOUR), mh_min(1.6F * tree->snow_cover, 0.5F));
  float fog = target->atmosphere
                  ? mh_atmosphere_compute_fog(target->atmosphere, tree->x, tree->y,
                                              mh_hypot(tree->x - renderer->projection.x,
                                                       tree->y - renderer->projection.y))
                  : 0;
  uint32_t horizon = target->atmosphere ? target->atmosphere->horizon_colour : 0;
  const MhLighting lighting = renderer->lighting;
  float sun = tree->sun_visibility;
  float opacity = mh_linearstep(FADE_IN_HEIGHTS.min, FADE_IN_HEIGHTS.max, size / MH_SPRITE_EXTENT);
  float depth = projected->centre.depth - 0.55F * tree->height;

  /* Most trees are narrower than a SIMD vector, so a batch continues across rows. */
  MhGridWindow clipped = clip_box(get_tree_box(projected), target->window);
  int width = clipped.end_column - clipped.column;
  int pixel_count = width * (clipped.end_row - clipped.row);
  float inverse_width = 1 / (float)width;
  for (int first = 0, column = clipped.column, row = clipped.row; first < pixel_count;
       first += PIXEL_BATCH_SIZE) {
    uint32_t colours[PIXEL_BATCH_SIZE];
#pragma omp simd
    for (int i = 0; i < PIXEL_BATCH_SIZE; i++) {
      int row_offset = (int)(((float)(column - clipped.column + i) + 0.5F) * inverse_width);
      uint32_t texel = mh_interpolate_pixels(
          texels, mh_compute_bilinear_weights(
                      &geometry, left + (float)(column + i - row_offset * width) * texels_per_pixel,
                      top + (float)(row + row_offset) * texels_per_pixel));
      float inverse_alpha = 1 / mh_max(mh_unpack_channel(texel, 24), 1);
      uint32_t pixel = mh_pack_channel(mh_unpack_channel(texel, 24) * opacity, 24);
#pragma GCC unroll 3
      for (int channel = 0; channel < 3; channel++) {
        int shift = 16 - 8 * channel;
        float light =
            inverse_alpha *
            (lighting.sun_colour[channel] * sun * mh_unpack_channel(texel, MH_SHIFT_SUNLIT) +
             lighting.sky_colour[channel] * mh_unpack_channel(texel, MH_SHIFT_SKYLIT));
        float albedo = mh_lerp(foliage[channel], mh_unpack_channel(BARK_COLOUR, shift),
                               inverse_alpha * mh_unpack_channel(texel, MH_SHIFT_BARK));
        pixel |= mh_pack_channel(mh_lerp(albedo * sqrtf(light), mh_unpack_channel(horizon, shift),
                                         mh_compute_channel_fog(fog, shift)),
                                 shift);
      }
      colours[i] = pixel;
    }
    for (int i = 0; i < MIN(PIXEL_BATCH_SIZE, pixel_count - first); i++) {
      size_t index = get_window_index(target->window, column, row);
      uint32_t alpha = depth <= target->depth_buffer[index] ? colours[i] >> 24 : 0;
      target->pixels[index] =
          mh_pixel_lerp(target->pixels[index], MH_OPAQUE_ALPHA | colours[i], alpha + (alpha >> 7));
      target->depth_buffer[index] = alpha > 200 ? depth : target->depth_buffer[index];
      row += ++column == clipped.end_column;
      column = column == clipped.end_column ? clipped.column : column;
    }
  }
}

/* Terrain occludes a tree from the bottom up, so testing its top row is sufficient. */
static bool
is_occluded(const RenderTarget *target, const ProjectedTree *projected) {
  MhGridWindow clipped = clip_box(get_tree_box(projected), target->window);
  for (int column = clipped.column; clipped.row < clipped.end_row && column < clipped.end_column;
       column++)
    if (target->depth_buffer[get_window_index(target->window, column, clipped.row)] >=
        projected->centre.depth - 2 * projected->tree.height)
      return false;
  return true;
}

static int
compare_tree_depths(gconstpointer a, gconstpointer b) {
  float first = ((const ProjectedTree *)a)->centre.depth;
  float second = ((const ProjectedTree *)b)->centre.depth;
  return (first < second) - (first > second);
}

static void
draw_slice(const RenderTarget *target, GArray *slice) {
  g_array_sort(slice, compare_tree_depths);
  for (guint i = 0; i < slice->len; i++)
    draw_tree(target, &g_array_index(slice, ProjectedTree, i));
  g_array_set_size(slice, 0);
}

/* Slices overlap slightly in depth; the depth buffer resolves that. */
void
mh_tree_renderer_draw_trees(const MhTreeRenderer *renderer, const MhAtmosphere *atmosphere,
                            MhGridWindow window, const MhHitBuffer *hits, uint32_t *pixels) {
  RenderTarget target = {.renderer = renderer,
                         .atmosphere = atmosphere,
                         .window = window,
                         .depth_buffer = hits->tree_shadow,
                         .pixels = pixels};
  for (size_t i = 0; i < get_window_index(window, window.column, window.end_row); i++)
    target.depth_buffer[i] =
        hits->kinds[i] == MH_HIT_NONE
            ? MH_UNBOUNDED
            : mh_project_point(&renderer->projection, hits->x[i], hits->y[i], hits->z[i]).depth;

  g_autoptr(GArray) slice = g_array_new(false, false, sizeof(ProjectedTree));
  MhTree trees[MH_MAX_SPAN_LENGTH];
  for (guint n = 0, drawn_cell_count = 0; n < renderer->cells->len && !should_stop(renderer); n++) {
    const ScatterCell *cell = &g_array_index(renderer->cells, ScatterCell, n);
    if (!box_intersects_window(cell->tree_bounds, window))
      continue;
    ProjectedTree projected;
    for (int i = mh_tree_scatter_generate_cell(&renderer->scatter, cell->index, trees); i-- > 0;)
      if (project_tree(renderer, &trees[i], &projected) && !is_occluded(&target, &projected))
        g_array_append_val(slice, projected);
    if (++drawn_cell_count % CELLS_PER_SLICE == 0)
      draw_slice(&target, slice);
  }
  draw_slice(&target, slice);
}

/* All rays of a pixel column lie in one vertical plane. Each column therefore scans one line across
 * the map from front to back, and a pixel hits the first surface point that projects above it. */
#include "render/camera/isometric.h"

#include "render/camera/map-box.h"
#include "render/scene/bilinear-gather.h"

#include <string.h>

/* Steps along a scan line that are sampled together. */
static constexpr int BATCH_SIZE = 64;

/* A pitch of 30 degrees gives the 2:1 projection of isometric games. */
static constexpr float SIN_PITCH = 0.5F;
static constexpr float COS_PITCH = 0.8660254F;

/* The map positions (x + distance * dx, y + distance * dy) of one pixel column; `distance` is in m
 * and increases away from the viewer. */
typedef struct {
  float x, y, dx, dy;
  MhRayInterval interval;
} ScanLine;

MH_INLINE float
project_to_row(const MhIsoCamera *camera, float distance, float height) {
  return camera->y -
         camera->scale * (distance * SIN_PITCH + height * camera->exaggeration * COS_PITCH);
}

void
mh_iso_camera_project_point(const MhScene *scene, const MhIsoCamera *camera, const float point[3],
                            float *x, float *y) {
  MhProjection projection = mh_iso_camera_get_projection(camera, scene);
  MhProjectedPoint projected = mh_project_point(&projection, point[0], point[1], point[2]);
  *x = projected.x;
  *y = projected.y;
}

MhHit
mh_iso_camera_unproject_pixel(const MhScene *scene, const MhIsoCamera *camera, float x, float y,
                              float height) {
  float right = (x - camera->x) / camera->scale;
  float distance = (project_to_row(camera, 0, height) - y) / (camera->scale * SIN_PITCH);
  return (MhHit){
      MH_HIT_NONE, scene->extent_x / 2 + right * camera->right_x + distance * camera->right_y,
      scene->extent_y / 2 + right * camera->right_y - distance * camera->right_x, height};
}

/* Estimates the topmost image row that the terrain reaches, from the coarsest level. */
static float
find_top_row(const MhScene *scene, const MhIsoCamera *camera) {
  const MhGrid *coarse = scene->levels[scene->level_count - 1].heights;
  float max_height_error = mh_max(scene->height_range.max - mh_grid_compute_range(coarse).max, 0);
  float top = MH_UNBOUNDED;
  for (int row = 0; row < coarse->geometry.row_count; row++)
    for (int column = 0; column < coarse->geometry.column_count; column++) {
      float point[] = {mh_grid_geometry_get_x(&coarse->geometry, column),
                       mh_grid_geometry_get_y(&coarse->geometry, row),
                       mh_max(mh_grid_get_row(coarse, row)[column], scene->surface.sea_level) +
                           max_height_error};
      float x = 0;
      float y = 0;
      mh_iso_camera_project_point(scene, camera, point, &x, &y);
      top = mh_min(top, y);
    }
  return top;
}

MhIsoCamera
mh_iso_camera_fit_scene(const MhScene *scene, const MhViewpoint *viewpoint, int width, int height,
                        bool has_fixed_scale) {
  double azimuth = viewpoint->rotation * G_PI / 180;
  MhIsoCamera camera = {.width = width,
                        .height = height,
                        .right_x = (float)cos(azimuth),
                        .right_y = (float)sin(azimuth),
                        .exaggeration =
                            mh_scene_resolve_exaggeration(scene, viewpoint->exaggeration),
                        .scale = 1};
  float ramp_span = mh_scene_get_ramp_span(scene);
  camera.base_height = mh_scene_get_box_base_height(scene, camera.exaggeration);

  float box_width =
      fabsf(camera.right_x) * scene->extent_x + fabsf(camera.right_y) * scene->extent_y;
  float box_depth =
      fabsf(camera.right_y) * scene->extent_x + fabsf(camera.right_x) * scene->extent_y;
  float top = find_top_row(scene, &camera);
  if (has_fixed_scale) {
    box_width = box_depth = mh_hypot(scene->extent_x, scene->extent_y);
    top = mh_min(top, project_to_row(&camera, box_depth / 2,
                                     scene->colour_ramp_range.min + 0.5F * ramp_span));
  }
  float bottom = project_to_row(&camera, -box_depth / 2, camera.base_height);
  camera.scale = 0.96F * mh_min((float)width / box_width, (float)height / (bottom - top));
  camera.x = (float)width / 2;
  camera.y = ((float)height - camera.scale * (top + bottom)) / 2;
  return camera;
}

void
mh_iso_camera_zoom(MhIsoCamera *camera, float factor, float x, float y) {
  camera->scale *= factor;
  camera->x = mh_lerp(x, camera->x, factor);
  camera->y = mh_lerp(y, camera->y, factor);
}

static ScanLine
get_scan_line(const MhScene *scene, const MhIsoCamera *camera, int column) {
  float right = ((float)column + 0.5F - camera->x) / camera->scale;
  ScanLine line = {.x = scene->extent_x / 2 + right * camera->right_x,
                   .y = scene->extent_y / 2 + right * camera->right_y,
                   .dx = camera->right_y,
                   .dy = -camera->right_x};
  line.interval = mh_intersect_map_box(scene, line.x, line.y, line.dx, line.dy, -MH_UNBOUNDED);
  return line;
}

MH_INLINE MhHit
get_scan_line_hit(const ScanLine *line, MhHitKind kind, float distance, float height) {
  return (MhHit){kind, line->x + distance * line->dx, line->y + distance * line->dy, height};
}

/* Writes the image row of the terrain or water surface at `count` positions `step` m apart. */
MH_INLINE void
compute_surface_rows(const MhShadingContext *context, const MhIsoCamera *camera,
                     const ScanLine *line, float start, float step, int count,
                     float *restrict rows) {
  const MhIsoCamera local_camera = *camera;
  const ScanLine local_line = *line;
  float x[BATCH_SIZE];
  float y[BATCH_SIZE];
#pragma omp simd
  for (int i = 0; i < count; i++) {
    x[i] = local_line.x + (start + (float)i * step) * local_line.dx;
    y[i] = local_line.y + (start + (float)i * step) * local_line.dy;
  }
  MhSurface surface = mh_scene_get_level_surface(context->scene, context->level);
  mh_surface_sample_water_batch(&surface, x, y, count, rows);
  MhBilinearBatch batch;
  float bed_heights[BATCH_SIZE];
  mh_bilinear_batch_init(&batch, surface.heights->geometry, x, y, count);
  mh_bilinear_batch_sample_grid(&batch, surface.heights, bed_heights);
#pragma omp simd
  for (int i = 0; i < count; i++)
    rows[i] =
        project_to_row(&local_camera, start + (float)i * step, mh_max(bed_heights[i], rows[i]));
}

/* Returns the topmost pixel row whose centre is at or below `surface_row`, limited to the range
 * from 0 to `max_row` + 1. */
MH_INLINE int
get_top_row(float surface_row, int max_row) {
  float clamped_row = mh_clamp(surface_row, 0, (float)(max_row + 1));
  int row = (int)clamped_row;
  return row + ((float)row + 0.5F < clamped_row);
}

/* Assigns the pixel rows from `row` upward to the first of the steps 1 to `count` - 1 whose surface
 * projects at or above their centre, and returns the last row assigned. Of the rows that share a
 * step, only the lowest gets its index in `covering_steps`; the others keep 0. This is branch-free
 * because a step covers an unpredictable 0 to 2 rows: a loop over them would mispredict, and GCC
 * would vectorise it at a loss. */
MH_INLINE int
find_covering_steps(const float *surface_rows, int count, int row, int *covering_steps) {
  int top_rows[BATCH_SIZE];
#pragma omp simd
  for (int i = 0; i < count; i++)
    top_rows[i] = get_top_row(surface_rows[i], row);
  for (int i = 1; i < count; i++) {
    covering_steps[row] = i;
    row = MIN(row, top_rows[i] - 1);
  }
  return row + 1;
}

/* Consecutive rows are `stride` elements apart in `hits`, whose kinds must be MH_HIT_NONE.
 * `covering_steps` is scratch memory for the rows from -1 to the last. */
MH_VECTORISED static void
cast_column(const MhShadingContext *context, const MhIsoCamera *camera, int column,
            const MhHitBuffer hits, size_t stride, int *covering_steps) {
  const MhScene *scene = context->scene;
  ScanLine line = get_scan_line(scene, camera, column);
  if (line.interval.near > line.interval.far)
    return;

  float base_row = project_to_row(camera, line.interval.near, camera->base_height);
  float height_per_row = 1 / (camera->scale * camera->exaggeration * COS_PITCH);
  int row = (int)mh_clamp(ceilf(base_row - 1.5F), -1, (float)camera->height - 1);
  float wall_surface_row = 0;
  compute_surface_rows(context, camera, &line, line.interval.near, 0, 1, &wall_surface_row);
  for (int top_row = get_top_row(wall_surface_row, row); row >= top_row; row--)
    mh_hit_buffer_set_hit(
        &hits, (size_t)row * stride,
        get_scan_line_hit(&line, line.interval.entry_wall, line.interval.near,
                          camera->base_height + (base_row - (float)row - 0.5F) * height_per_row));

  /* Terrain nearer than `start` projects below the image at any height. */
  float max_height =
      mh_max(scene->height_range.max, scene->surface.sea_level) + context->pixel_size;
  float start = mh_clamp((project_to_row(camera, 0, max_height) - (float)camera->height) /
                             (camera->scale * SIN_PITCH),
                         line.interval.near, line.interval.far);
  int step_count = (int)mh_min((line.interval.far - start) / context->ray_step + 1, 1e8F);
  float step = (line.interval.far - start) / (float)step_count;
  const MhIsoCamera local_camera = *camera;
  memset(covering_steps, 0, (size_t)camera->height * sizeof *covering_steps);
  float rows[BATCH_SIZE];
  for (int first_step = 0; first_step < step_count && row >= 0; first_step += BATCH_SIZE - 1) {
    int count = MIN(BATCH_SIZE, step_count - first_step + 1);
    float batch_start = start + (float)first_step * step;
    compute_surface_rows(context, camera, &line, batch_start, step, count, rows);
    int last_row = find_covering_steps(rows, count, row, covering_steps);
    for (int i = 0; row >= last_row; row--) {
      i = MAX(i, covering_steps[row]);
      float step_fraction =
          mh_min(((float)row + 0.5F - rows[i]) / mh_max(rows[i - 1] - rows[i], 1e-6F), 1);
      float distance = batch_start + ((float)i - step_fraction) * step;
      mh_hit_buffer_set_hit(
          &hits, (size_t)row * stride,
          get_scan_line_hit(&line, MH_HIT_SURFACE, distance,
                            (project_to_row(&local_camera, distance, 0) - (float)row - 0.5F) *
                                height_per_row));
    }
  }
}

void
mh_iso_cast_rays(const MhShadingContext *context, const MhIsoCamera *camera, MhGridWindow window,
                 const MhHitBuffer *hits) {
  size_t width = (size_t)(window.end_column - window.column);
  memset(hits->kinds, MH_HIT_NONE, width * (size_t)camera->height);
  g_autofree int *scratch = g_new(int, (size_t)camera->height + 1);
  for (size_t i = 0; i < width; i++)
    cast_column(context, camera, window.column + (int)i, mh_hit_buffer_get_slice(hits, i), width,
                scratch + 1);
}

MhHit
mh_iso_camera_pick_pixel(const MhScene *scene, const MhIsoCamera *camera, int x, int y) {
  if (y < 0 || y >= camera->height)
    return (MhHit){MH_HIT_NONE};
  g_auto(MhHitBuffer) hits = mh_hit_buffer_create((size_t)camera->height, false);
  MhShadingContext context = mh_create_shading_context(scene, 1 / camera->scale);
  mh_iso_cast_rays(&context, camera, (MhGridWindow){x, 0, x + 1, camera->height}, &hits);
  if (hits.kinds[y] == MH_HIT_NONE)
    return (MhHit){MH_HIT_NONE};
  return (MhHit){hits.kinds[y], hits.x[y], hits.y[y], hits.z[y]};
}

MhProjection
mh_iso_camera_get_projection(const MhIsoCamera *camera, const MhScene *scene) {
  return (MhProjection){
      .width = camera->width,
      .height = camera->height,
      .x = scene->extent_x / 2,
      .y = scene->extent_y / 2,
      .centre_x = camera->x,
      .centre_y = camera->y,
      .right = {camera->right_x, camera->right_y, 0},
      .up = {camera->right_y * SIN_PITCH, -camera->right_x * SIN_PITCH, COS_PITCH},
      .forward = {camera->right_y * COS_PITCH, -camera->right_x * COS_PITCH, -SIN_PITCH},
      .exaggeration = camera->exaggeration,
      .scale = camera->scale};
}

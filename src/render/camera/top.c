#include "render/camera/top.h"

#include <string.h>

MhTopCamera
mh_top_camera_fit_scene(const MhScene *scene, int width, int height) {
  const MhGridGeometry *geometry = &scene->surface.heights->geometry;
  return (MhTopCamera){.width = width,
                       .height = height,
                       .x = mh_grid_geometry_get_extent_x(geometry) / 2,
                       .y = mh_grid_geometry_get_extent_y(geometry) / 2,
                       .pixel_size =
                           MAX(mh_grid_geometry_get_extent_x(geometry) / MAX(width - 1, 1),
                               mh_grid_geometry_get_extent_y(geometry) / MAX(height - 1, 1))};
}

bool
mh_top_camera_is_aligned(const MhTopCamera *camera, const MhScene *scene) {
  const MhGridGeometry *geometry = &scene->surface.heights->geometry;
  MhTopCamera aligned = mh_top_camera_fit_scene(scene, geometry->column_count, geometry->row_count);
  return camera->width == aligned.width && camera->height == aligned.height &&
         camera->x == aligned.x && camera->y == aligned.y &&
         camera->pixel_size == aligned.pixel_size;
}

MhProjection
mh_top_camera_get_projection(const MhTopCamera *camera, const MhScene *scene) {
  MhProjection projection = {.width = camera->width,
                             .height = camera->height,
                             .x = (float)camera->x,
                             .y = (float)camera->y,
                             .centre_x = (float)camera->width / 2,
                             .centre_y = (float)camera->height / 2,
                             .exaggeration = scene->exaggeration,
                             .scale = (float)(1 / camera->pixel_size)};
  mh_projection_set_orientation(&projection, 0, 90);
  return projection;
}

void
mh_top_cast_rays(const MhScene *scene, const MhTopCamera *camera, MhGridWindow window,
                 const MhHitBuffer *hits) {
  size_t width = (size_t)(window.end_column - window.column);
  double half_pixel = camera->pixel_size / 2;
  double origin_x = camera->x + (window.column - (camera->width - 1) / 2.0) * camera->pixel_size;
  /* The columns of `window` that intersect the map. */
  size_t first_column =
      (size_t)CLAMP(ceil((-half_pixel - origin_x) / camera->pixel_size), 0, (double)width);
  size_t end_column =
      (size_t)CLAMP(floor((scene->extent_x + half_pixel - origin_x) / camera->pixel_size) + 1,
                    (double)first_column, (double)width);
  for (int i = 0; i < (int)width; i++)
    hits->x[i] = (float)(origin_x + i * camera->pixel_size);
  memset(hits->kinds, MH_HIT_NONE, width * (size_t)(window.end_row - window.row));
  for (int row = window.row; row < window.end_row; row++) {
    size_t row_offset = (size_t)(row - window.row) * width;
    float y = (float)(camera->y + (row - (camera->height - 1) / 2.0) * camera->pixel_size);
    if (y >= -half_pixel && y <= scene->extent_y + half_pixel)
      memset(hits->kinds + row_offset + first_column, MH_HIT_SURFACE, end_column - first_column);
    memmove(hits->x + row_offset, hits->x, width * sizeof(float));
    float *y_row = hits->y + row_offset;
    for (size_t i = 0; i < width; i++)
      y_row[i] = y;
  }
}

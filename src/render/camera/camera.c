#include "render/camera/camera.h"

MhCamera
mh_create_camera(const MhScene *scene, MhViewKind kind, const MhViewpoint *viewpoint, int width,
                 int height) {
  if (kind == MH_VIEW_TOP)
    return (MhCamera){kind, .top = mh_top_camera_fit_scene(scene, width, height)};
  if (kind == MH_VIEW_ISOMETRIC)
    return (MhCamera){kind, .iso = mh_iso_camera_fit_scene(scene, viewpoint, width, height, false)};
  return (MhCamera){kind, .perspective =
                              mh_compute_perspective_projection(scene, viewpoint, width, height)};
}

MhProjection
mh_camera_get_projection(const MhCamera *camera, const MhScene *scene) {
  return camera->kind == MH_VIEW_TOP         ? mh_top_camera_get_projection(&camera->top, scene)
         : camera->kind == MH_VIEW_ISOMETRIC ? mh_iso_camera_get_projection(&camera->iso, scene)
                                             : camera->perspective;
}

void
mh_camera_double_resolution(MhCamera *camera) {
  if (camera->kind == MH_VIEW_TOP) {
    MhTopCamera *top = &camera->top;
    top->width *= 2;
    top->height *= 2;
    top->pixel_size /= 2;
  } else if (camera->kind == MH_VIEW_ISOMETRIC) {
    camera->iso.width *= 2;
    camera->iso.height *= 2;
    mh_iso_camera_zoom(&camera->iso, 2, 0, 0);
  } else {
    MhProjection *projection = &camera->perspective;
    projection->centre_x = (float)projection->width;
    projection->centre_y = (float)projection->height;
    projection->width *= 2;
    projection->height *= 2;
    projection->scale *= 2;
  }
}

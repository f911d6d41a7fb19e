/* A camera of any MhViewKind. */
#pragma once

#include "render/camera/isometric.h"
#include "render/camera/perspective.h"
#include "render/camera/top.h"

typedef struct {
  MhViewKind kind;
  union {
    MhIsoCamera iso;
    MhTopCamera top;
    MhProjection perspective;
  };
} MhCamera;

/* A top or isometric camera shows the whole map; a perspective camera is placed by `viewpoint`. */
MhCamera mh_create_camera(const MhScene *scene, MhViewKind kind, const MhViewpoint *viewpoint,
                          int width, int height);

MhProjection mh_camera_get_projection(const MhCamera *camera, const MhScene *scene);

/* Doubles the image's width and height and keeps the field of view. */
void mh_camera_double_resolution(MhCamera *camera);

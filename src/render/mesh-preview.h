/* Rasterises meshes with flat shading, to show their triangle density. */
#pragma once

#include "mesh/mesh.h"
#include "raster/image.h"
#include "render/camera/projection.h"

typedef struct {
  MhProjection projection;
  MhImage *image;
  MhGrid *depth_buffer;
} MhMeshPreview;

/* Fits the bounding box from `min` to `max` into the image, seen from the south-south-west. */
MhMeshPreview mh_mesh_preview_create(MhVertex min, MhVertex max, int width, int height);
void mh_mesh_preview_clear(MhMeshPreview *preview);

/* `colours` has one pixel per face, or is nullptr for the default material. */
void mh_mesh_preview_draw_mesh(MhMeshPreview *preview, const MhMesh *mesh, const uint32_t *colours);

MhImage *mh_mesh_preview_dup_image(const MhMeshPreview *preview);

/* Renders one mesh that fills the image. */
MhImage *mh_render_mesh_preview(const MhMesh *mesh, const uint32_t *colours, int width, int height);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MhMeshPreview, mh_mesh_preview_clear)

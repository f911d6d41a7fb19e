/* Draws a ROAM mesh with OpenGL. Every function requires the GL context to be current. */
#pragma once

#include "mesh/roam.h"
#include "render/shading/atmosphere.h"

typedef struct MhGlRenderer MhGlRenderer;

[[nodiscard]] MhGlRenderer *mh_gl_renderer_new(bool use_es, GError **error);
void mh_gl_renderer_free(MhGlRenderer *renderer);

/* The inputs that do not depend on the camera. Heights are in exaggerated metres. */
typedef struct {
  MhImage *texture; /* The shaded top view. */
  MhAtmosphere atmosphere;
  float extent_x, extent_y, base_height;
  float sea_level; /* MH_NO_SEA_LEVEL without an ocean. */
  uint32_t ocean_colour;
} MhGlSceneUniforms;

void mh_gl_renderer_set_scene_uniforms(MhGlRenderer *renderer, const MhGlSceneUniforms *uniforms);
void mh_gl_renderer_draw_mesh(MhGlRenderer *renderer, const MhProjection *projection,
                              const MhRoamMesh *mesh, bool has_wireframe);

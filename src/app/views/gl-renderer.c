#include "app/views/gl-renderer.h"

#include "app/common/resources.h"
#include "base/error.h"
#include "raster/pixel.h"

#include <epoxy/gl.h>

/* terrain.vert and terrain.frag use the same values. */
typedef enum { PASS_SKY = 0, PASS_TERRAIN = 1, PASS_WALLS = 2, PASS_WIREFRAME = 3 } RenderPass;

struct MhGlRenderer {
  GLuint program, vertex_array, vertex_buffer, index_buffer, texture;
  MhGlSceneUniforms uniforms; /* With a null `texture`. */
  int texture_size[2];
};

static void
attach_shader(GLuint program, GLenum type, const char *version, const char *resource_path) {
  g_autoptr(GBytes) source =
      g_resources_lookup_data(resource_path, G_RESOURCE_LOOKUP_FLAGS_NONE, nullptr);
  GLuint shader = glCreateShader(type);
  glShaderSource(shader, 2, (const char *[]){version, g_bytes_get_data(source, nullptr)}, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

MhGlRenderer *
mh_gl_renderer_new(bool use_es, GError **error) {
  const char *version =
      use_es ? "#version 300 es\nprecision highp float;\nprecision highp int;\n" : "#version 150\n";
  GLuint program = glCreateProgram();
  attach_shader(program, GL_VERTEX_SHADER, version, MH_RESOURCE_PREFIX "terrain.vert");
  attach_shader(program, GL_FRAGMENT_SHADER, version, MH_RESOURCE_PREFIX "terrain.frag");
  glBindAttribLocation(program, 0, "position");
  glLinkProgram(program);
  GLint is_linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
  if (!is_linked) {
    char log[512] = "";
    glGetProgramInfoLog(program, sizeof log, nullptr, log);
    mh_set_failure(error, "%s", log);
    glDeleteProgram(program);
    return nullptr;
  }
  MhGlRenderer *renderer = g_new(MhGlRenderer, 1);
  *renderer = (MhGlRenderer){.program = program};
  glGenVertexArrays(1, &renderer->vertex_array);
  glGenBuffers(1, &renderer->vertex_buffer);
  glGenBuffers(1, &renderer->index_buffer);
  glGenTextures(1, &renderer->texture);
  return renderer;
}

void
mh_gl_renderer_free(MhGlRenderer *renderer) {
  glDeleteTextures(1, &renderer->texture);
  glDeleteBuffers(1, &renderer->index_buffer);
  glDeleteBuffers(1, &renderer->vertex_buffer);
  glDeleteVertexArrays(1, &renderer->vertex_array);
  glDeleteProgram(renderer->program);
  g_free(renderer);
}

void
mh_gl_renderer_set_scene_uniforms(MhGlRenderer *renderer, const MhGlSceneUniforms *uniforms) {
  const MhImage *image = uniforms->texture;
  renderer->uniforms = *uniforms;
  renderer->uniforms.texture = nullptr;
  renderer->texture_size[0] = image->width;
  renderer->texture_size[1] = image->height;
  glBindTexture(GL_TEXTURE_2D, renderer->texture);
  /* The shader swaps red and blue, because OpenGL ES has no BGRA upload format. */
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, image->pixels);
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static void
set_vector(const MhGlRenderer *renderer, const char *name, float x, float y, float z) {
  glUniform3f(glGetUniformLocation(renderer->program, name), x, y, z);
}

static void
set_direction(const MhGlRenderer *renderer, const char *name, MhDirection direction) {
  set_vector(renderer, name, direction.east, direction.south, direction.up);
}

static void
set_colour(const MhGlRenderer *renderer, const char *name, uint32_t pixel) {
  MhColour colour = mh_colour_unpack(pixel) / 255;
  set_vector(renderer, name, colour[0], colour[1], colour[2]);
}

static void
set_uniforms(const MhGlRenderer *renderer, const MhProjection *projection) {
  const MhGlSceneUniforms *uniforms = &renderer->uniforms;
  float max_extent = mh_max(uniforms->extent_x, uniforms->extent_y);
  set_vector(renderer, "eye", projection->x, projection->y,
             projection->z * projection->exaggeration);
  set_direction(renderer, "right", projection->right);
  set_direction(renderer, "up", projection->up);
  set_direction(renderer, "forward", projection->forward);
  set_direction(renderer, "sun_direction", uniforms->atmosphere.sun_direction);
  set_vector(renderer, "projection", 2 * projection->scale / (float)projection->width,
             2 * projection->scale / (float)projection->height, 5e-4F * max_extent);
  set_vector(renderer, "map", uniforms->extent_x, uniforms->extent_y, uniforms->sea_level);
  set_vector(renderer, "texture_size", (float)renderer->texture_size[0],
             (float)renderer->texture_size[1], 0);
  set_vector(renderer, "atmosphere", uniforms->atmosphere.extinction,
             uniforms->atmosphere.water_reflectance, uniforms->atmosphere.edge_fade);
  set_colour(renderer, "zenith_colour", uniforms->atmosphere.zenith_colour);
  set_colour(renderer, "horizon_colour", uniforms->atmosphere.horizon_colour);
  set_colour(renderer, "glow_colour", uniforms->atmosphere.glow_colour);
  set_colour(renderer, "ocean_colour", uniforms->ocean_colour);
}

static void
begin_pass(const MhGlRenderer *renderer, RenderPass pass, const MhVertex *vertices, size_t count) {
  glUniform1i(glGetUniformLocation(renderer->program, "pass"), (GLint)pass);
  if (vertices)
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *vertices), vertices, GL_STREAM_DRAW);
}

static void
draw_indexed(GLenum mode, const guint32 *indices, size_t count) {
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *indices), indices,
               GL_STREAM_DRAW);
  glDrawElements(mode, (GLsizei)count, GL_UNSIGNED_INT, nullptr);
}

static void
draw_wireframe(const MhGlRenderer *renderer, const MhRoamMesh *mesh) {
  size_t count = 3 * (size_t)mesh->triangle_count;
  g_autofree guint32 *line_indices = g_new(guint32, 2 * count);
  for (size_t i = 0; i < count; i++) {
    line_indices[2 * i] = mesh->indices[i];
    line_indices[2 * i + 1] = mesh->indices[i % 3 == 2 ? i - 2 : i + 1];
  }
  begin_pass(renderer, PASS_WIREFRAME, nullptr, 0);
  draw_indexed(GL_LINES, line_indices, 2 * count);
}

/* Draws a vertical quad under each mesh edge that lies on the map boundary. */
static void
draw_walls(const MhGlRenderer *renderer, const MhRoamMesh *mesh) {
  g_autoptr(GArray) walls = g_array_new(false, false, sizeof(MhVertex));
  MhVertex far_corner = mesh->vertices[3];
  for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
    MhVertex a = mesh->vertices[mesh->indices[i]];
    MhVertex b = mesh->vertices[mesh->indices[i % 3 == 2 ? i - 2 : i + 1]];
    if (!(a.x == b.x && (a.x == 0 || a.x == far_corner.x)) &&
        !(a.y == b.y && (a.y == 0 || a.y == far_corner.y)))
      continue;
    float base_height = mh_max(renderer->uniforms.base_height, renderer->uniforms.sea_level);
    MhVertex base_vertices[] = {{a.x, a.y, mh_min(base_height, a.z)},
                                {b.x, b.y, mh_min(base_height, b.z)}};
    g_array_append_vals(
        walls, (MhVertex[]){a, base_vertices[0], base_vertices[1], a, base_vertices[1], b}, 6);
  }
  begin_pass(renderer, PASS_WALLS, (const MhVertex *)walls->data, walls->len);
  glDrawArrays(GL_TRIANGLES, 0, (GLsizei)walls->len);
}

void
mh_gl_renderer_draw_mesh(MhGlRenderer *renderer, const MhProjection *projection,
                         const MhRoamMesh *mesh, bool has_wireframe) {
  glUseProgram(renderer->program);
  glBindVertexArray(renderer->vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, renderer->vertex_buffer);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->index_buffer);
  glBindTexture(GL_TEXTURE_2D, renderer->texture);
  glEnableVertexAttribArray(0);
  glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
  set_uniforms(renderer, projection);
  glClear(GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);

  begin_pass(renderer, PASS_TERRAIN, mesh->vertices, (size_t)mesh->vertex_count);
  draw_indexed(GL_TRIANGLES, mesh->indices, 3 * (size_t)mesh->triangle_count);
  if (has_wireframe)
    draw_wireframe(renderer, mesh);
  draw_walls(renderer, mesh);
  begin_pass(renderer, PASS_SKY, (const MhVertex[]){{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}}, 3);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

// Positions are in metres east, south and up, except for the sky, whose vertices are in clip space.
const int PASS_SKY = 0, PASS_WIREFRAME = 3;

uniform int pass;
uniform vec3 eye, right, up, forward;
uniform vec3 projection; // horizontal scale, vertical scale, near-plane distance
in vec3 position;
out vec3 view_ray;

void main() {
  view_ray = pass == PASS_SKY
                 ? forward + right * position.x / projection.x + up * position.y / projection.y
                 : position - eye;
  float depth = dot(view_ray, forward);
  float near_plane = pass == PASS_WIREFRAME ? 1.01 * projection.z : projection.z;
  gl_Position = vec4(projection.x * dot(view_ray, right), projection.y * dot(view_ray, up),
                     pass == PASS_SKY ? 0.999999 * depth : depth - 2.0 * near_plane, depth);
}

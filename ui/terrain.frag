// The terrain texture is already lit. The sky and fog match src/render/shading/atmosphere.c.
const int PASS_SKY = 0, PASS_WALLS = 2, PASS_WIREFRAME = 3;

uniform int pass;
uniform sampler2D terrain_texture;
uniform vec3 eye, sun_direction, texture_size;
uniform vec3 zenith_colour, horizon_colour, glow_colour, ocean_colour;
uniform vec3 map;        // extent x, extent y, sea level
uniform vec3 atmosphere; // extinction, water reflectance, edge fade
in vec3 view_ray;
out vec4 fragment_colour;

vec3 compute_sky_colour(vec3 direction) {
  float height = max(direction.z, 0.0);
  float sun_alignment = pow(max(dot(direction, sun_direction), 0.0), 4.0);
  return mix(mix(horizon_colour, zenith_colour, min(1.45 * height / (height + 0.35), 1.0)),
             glow_colour, 0.4 * sun_alignment + 0.6 * pow(sun_alignment, 16.0));
}

void main() {
  vec3 direction = normalize(view_ray);
  bool is_ocean = pass == PASS_SKY && map.z > -1e8 && direction.z < 0.0;
  float range = is_ocean ? (map.z - eye.z) / direction.z : length(view_ray);
  vec3 point = eye + range * direction;
  vec2 map_uv = clamp(point.xy / map.xy, 0.0, 1.0);
  vec3 colour =
      texture(terrain_texture, (map_uv * (texture_size.xy - 1.0) + 0.5) / texture_size.xy, -0.7).bgr;
  if (pass == PASS_WALLS)
    colour = vec3(0.42, 0.35, 0.28);
  if (pass == PASS_WIREFRAME)
    colour *= 0.35;
  if (is_ocean)
    colour = ocean_colour;
  if (is_ocean || point.z < map.z + 1e-4 * range)
    colour = mix(colour, compute_sky_colour(direction * vec3(1.0, 1.0, -1.0)),
                 atmosphere.y * (0.03 + 0.6 * pow(1.0 - abs(direction.z), 5.0)));
  float optical_depth = min(range * atmosphere.x, 100.0);
  float max_extent = max(map.x, map.y);
  vec2 edge_distance = min(point.xy, map.xy - point.xy) / max_extent;
  float edge_fade = atmosphere.z *
                    (1.0 - smoothstep(0.0, 0.14, min(edge_distance.x, edge_distance.y))) *
                    smoothstep(0.25, 0.55, range / max_extent);
  float fog = 1.0 - (1.0 - edge_fade) /
                        (1.0 + optical_depth * (0.6 + optical_depth * (0.9 + 0.3 * optical_depth)));
  fragment_colour = vec4(
      mix(colour, compute_sky_colour(direction), pass == PASS_SKY && !is_ocean ? 1.0 : fog), 1.0);
}

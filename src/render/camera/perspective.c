/* Rays traverse the maximum mipmap down to the level whose cells are one or two pixels wide. Rows
 * are cast from the bottom up, because a ray cannot hit at a shorter distance than the ray below
 * it. */
#include "render/camera/perspective.h"

#include "render/camera/map-box.h"

/* Offset in cells along a ray that selects the cell being entered at a cell boundary. */
static constexpr float CELL_EPSILON = 4e-3F;

MhViewpoint
mh_viewpoint_resolve(const MhViewpoint *viewpoint, const MhScene *scene) {
  MhViewpoint resolved = *viewpoint;
  double exaggeration = resolved.exaggeration =
      mh_scene_resolve_exaggeration(scene, viewpoint->exaggeration);
  double max_extent = mh_scene_get_max_extent(scene);
  /* From near the edge opposite the heading, the map fills the image. */
  MhDirection heading = mh_direction_from_angles(viewpoint->camera_azimuth, 0);
  double centre_distance = mh_scene_has_ocean(scene) ? 0.62 : 0.52;
  resolved.camera_x =
      mh_value_or(viewpoint->camera_x, scene->extent_x * (0.5 - centre_distance * heading.east));
  resolved.camera_y =
      mh_value_or(viewpoint->camera_y, scene->extent_y * (0.5 - centre_distance * heading.south));
  double height =
      mh_value_or(viewpoint->camera_height,
                  mh_lerp(scene->colour_ramp_range.min, scene->colour_ramp_range.max, 0.5F) +
                      0.1 * max_extent / exaggeration);

  float x = (float)resolved.camera_x;
  float y = (float)resolved.camera_y;
  float surface_height = mh_surface_sample_top_height(&scene->surface, x, y);
  resolved.camera_height = fmax(height, surface_height + 0.002 * max_extent / exaggeration);
  return resolved;
}

MhProjection
mh_compute_perspective_projection(const MhScene *scene, const MhViewpoint *viewpoint, int width,
                                  int height) {
  MhViewpoint resolved = mh_viewpoint_resolve(viewpoint, scene);
  MhProjection projection = {
      .width = width,
      .height = height,
      .x = (float)resolved.camera_x,
      .y = (float)resolved.camera_y,
      .z = (float)resolved.camera_height,
      .centre_x = (float)width / 2,
      .centre_y = (float)height / 2,
      .exaggeration = (float)resolved.exaggeration,
      .scale = (float)(MAX(width, height) / 2.0 / tan(resolved.field_of_view * G_PI / 360)),
      .has_perspective = true};
  mh_projection_set_orientation(&projection, resolved.camera_azimuth, resolved.camera_pitch);
  return projection;
}

/* x and y are in level-0 cells and z is in m. dx, dy and dz are their changes per m of depth. */
typedef struct {
  float x, y, z, dx, dy, dz;
  float near, far; /* Depth range over the map, in m. */
  MhHitKind entry_wall;
} Ray;

typedef struct {
  const MhScene *scene;
  const MhMaxMipmap *max_mipmap;
  float cells_per_pixel; /* At a depth of 1 m. */
} RayCaster;

/* Returns the least t in [0, `length`] at which a + b t + c t², the ray's height above a bilinear
 * patch, is 0; or MH_UNBOUNDED. */
MH_INLINE float
find_first_root(float a, float b, float c, float length) {
  if (a <= 0)
    return 0;
  float discriminant = b * b - 4 * a * c;
  float divisor = sqrtf(mh_max(discriminant, 0)) - b;
  return discriminant >= 0 && 2 * a <= length * divisor ? 2 * a / divisor : MH_UNBOUNDED;
}

/* Returns the depth from `entry` to the bed or water of one cell, or MH_UNBOUNDED. */
MH_INLINE float
intersect_cell(const RayCaster *caster, int level, int column, int row, Ray entry, float length) {
  const MhGrid *heights = caster->scene->levels[level].heights;
  column = MIN(column, heights->geometry.column_count - 2);
  row = MIN(row, heights->geometry.row_count - 2);
  const float *north = mh_grid_get_row(heights, row) + column;
  const float *south = north + heights->geometry.column_count;
  float level_scale = 1 / (float)(1 << level);
  float u = entry.x * level_scale - (float)column;
  float v = entry.y * level_scale - (float)row;
  float du = entry.dx * level_scale;
  float dv = entry.dy * level_scale;
  float slope_u = north[1] - north[0];
  float slope_v = south[0] - north[0];
  float twist = south[1] - south[0] - slope_u;
  float bed_depth = find_first_root(
      entry.z - (north[0] + slope_u * u + slope_v * v + twist * u * v),
      entry.dz - (slope_u + twist * v) * du - (slope_v + twist * u) * dv, -twist * du * dv, length);
  MhSurface surface = mh_scene_get_level_surface(caster->scene, &caster->scene->levels[level]);
  float water_level = mh_surface_sample_water_at_cell(&surface, (float)column + u + du * length / 2,
                                                      (float)row + v + dv * length / 2);
  return mh_min(entry.z, entry.z + entry.dz * length) > water_level
             ? bed_depth
             : mh_min(bed_depth, entry.z <= water_level ? 0 : (water_level - entry.z) / entry.dz);
}

/* Returns the depth of the first hit at or after `start`, or MH_UNBOUNDED. */
static float
march_ray(const RayCaster *caster, Ray ray, float start, bool is_near_surface) {
  int top_level = caster->scene->level_count - 1;
  float inverse_dx = 1 / (fabsf(ray.dx) < 1e-20F ? 1e-20F : ray.dx);
  float inverse_dy = 1 / (fabsf(ray.dy) < 1e-20F ? 1e-20F : ray.dy);
  float max_height = ray.dz > 0
                         ? mh_max(caster->scene->height_range.max, caster->scene->surface.sea_level)
                         : MH_UNBOUNDED;
  int finest_level = 0;
  int level = is_near_surface ? 0 : top_level;
  for (float depth = start; depth < ray.far;) {
    while (finest_level < top_level &&
           depth * caster->cells_per_pixel >= (float)(1 << finest_level))
      finest_level++;
    level = MAX(level, finest_level);
    Ray entry = {.x = ray.x + ray.dx * depth,
                 .y = ray.y + ray.dy * depth,
                 .z = ray.z + ray.dz * depth,
                 .dx = ray.dx,
                 .dy = ray.dy,
                 .dz = ray.dz};
    if (entry.z > max_height)
      break;
    int column = (int)mh_max(entry.x + copysignf(CELL_EPSILON, inverse_dx), 0) >> level;
    int row = (int)mh_max(entry.y + copysignf(CELL_EPSILON, inverse_dy), 0) >> level;
    float length =
        mh_max(mh_min(((float)((column + (inverse_dx > 0)) << level) - entry.x) * inverse_dx,
                      ((float)((row + (inverse_dy > 0)) << level) - entry.y) * inverse_dy),
               1e-6F * depth + 1e-6F);
    length = mh_min(length, ray.far - depth + 1e-6F * ray.far);
    if (level == finest_level) {
      float hit_depth = intersect_cell(caster, level, column, row, entry, length);
      if (hit_depth < MH_UNBOUNDED)
        return depth + hit_depth;
    } else {
      const MhGrid *max_heights = caster->max_mipmap->levels[level];
      const float *max_row =
          mh_grid_get_row(max_heights, MIN(row, max_heights->geometry.row_count - 1));
      float clearance = entry.z - max_row[MIN(column, max_heights->geometry.column_count - 1)];
      if (mh_min(clearance, clearance + ray.dz * length) <= 0) {
        depth += clearance > 0 ? -clearance / ray.dz : 0;
        level--;
        continue;
      }
    }
    depth += length;
    level = MIN(level + 1, top_level);
  }
  return MH_UNBOUNDED;
}

MH_INLINE Ray
create_ray(const MhScene *scene, const MhProjection *projection, MhDirection direction) {
  const MhGridGeometry *geometry = &scene->surface.heights->geometry;
  float inverse_cell_size = (float)(1 / geometry->cell_size);
  MhRayInterval interval =
      mh_intersect_map_box(scene, projection->x, projection->y, direction.east, direction.south, 0);
  return (Ray){.x = projection->x * inverse_cell_size,
               .y = projection->y * inverse_cell_size,
               .z = projection->z,
               .dx = direction.east * inverse_cell_size,
               .dy = direction.south * inverse_cell_size,
               .dz = direction.up / projection->exaggeration,
               .near = interval.near,
               .far = interval.far,
               .entry_wall = interval.entry_wall};
}

/* On input, `depth` is a lower bound of the hit's depth. On output it is the hit's depth, which is
 * the lower bound for the rays above. */
static MhHitKind
trace_ray(const RayCaster *caster, Ray ray, float base_height, float *depth) {
  const MhScene *scene = caster->scene;
  float ocean_depth = mh_scene_has_ocean(scene) && ray.dz < 0
                          ? (scene->surface.sea_level - ray.z) / ray.dz
                          : MH_UNBOUNDED;
  bool is_over_map = ray.near < ray.far && ray.near < ocean_depth;
  if (is_over_map && ray.entry_wall != MH_HIT_NONE && *depth <= ray.near) {
    float z = ray.z + ray.dz * ray.near;
    float column = ray.x + ray.dx * ray.near;
    float row = ray.y + ray.dy * ray.near;
    if (z < mh_max(mh_grid_sample_at_cell(scene->surface.heights, column, row),
                   mh_surface_sample_water_at_cell(&scene->surface, column, row))) {
      *depth = z < base_height ? 0 : ray.near;
      return z < base_height ? MH_HIT_NONE : ray.entry_wall;
    }
  }
  float start = mh_max(*depth, ray.near);
  float hit_depth = is_over_map ? march_ray(caster, ray, start, start > ray.near) : MH_UNBOUNDED;
  if (hit_depth == start && start > ray.near) /* A narrow peak lies between the rays below. */
    hit_depth = march_ray(caster, ray, ray.near, false);
  *depth = hit_depth < MH_UNBOUNDED                    ? hit_depth
           : ocean_depth < MH_UNBOUNDED || is_over_map ? ocean_depth
                                                       : 0;
  return hit_depth < MH_UNBOUNDED     ? MH_HIT_SURFACE
         : ocean_depth < MH_UNBOUNDED ? MH_HIT_OCEAN
                                      : MH_HIT_NONE;
}

void
mh_perspective_cast_rays(const MhScene *scene, const MhMaxMipmap *max_mipmap,
                         const MhProjection *projection, MhGridWindow window,
                         const MhHitBuffer *hits) {
  int width = window.end_column - window.column;
  float base_height = mh_scene_get_box_base_height(scene, projection->exaggeration);
  float cell_size = (float)scene->surface.heights->geometry.cell_size;
  RayCaster caster = {scene, max_mipmap, 1 / (projection->scale * cell_size)};
  MhDirection heading = {projection->right.south, -projection->right.east};
  /* The unobstructed distance along `heading` of each ray, for the previous and current rows. */
  g_autofree float *unobstructed_distances = g_new0(float, 2 * (size_t)width);
  for (int row = window.end_row - 1; row >= window.row; row--) {
    const float *previous_distances = unobstructed_distances + (size_t)(row % 2) * (size_t)width;
    float *current_distances = unobstructed_distances + (size_t)(1 - row % 2) * (size_t)width;
    float heading_component = mh_direction_dot(mh_projection_get_ray(projection, 0, row), heading);
    /* Rays in one vertical plane converge on the nadir in the image. */
    float convergence = mh_direction_dot(mh_projection_get_ray(projection, 0, row + 1), heading) /
                        heading_component;
    for (int i = 0; i < width; i++) {
      float centre_column = projection->centre_x - 0.5F - (float)window.column;
      int previous_column =
          mh_floor_to_int(mh_lerp(centre_column, (float)i, mh_clamp(convergence, 0, 2)));
      float depth = heading_component > 0 && convergence > 0 && previous_column >= 0 &&
                            previous_column + 1 < width
                        ? mh_min(previous_distances[previous_column],
                                 previous_distances[previous_column + 1]) /
                              heading_component * (1 - 1 / projection->scale)
                        : 0;
      MhDirection direction = mh_projection_get_ray(projection, window.column + i, row);
      Ray ray = create_ray(scene, projection, direction);
      MhHitKind kind = trace_ray(&caster, ray, base_height, &depth);
      current_distances[i] = depth * mh_max(heading_component, 0);
      mh_hit_buffer_set_hit(hits, (size_t)(row - window.row) * (size_t)width + (size_t)i,
                            (MhHit){kind, projection->x + direction.east * depth,
                                    projection->y + direction.south * depth,
                                    ray.z + ray.dz * depth});
    }
  }
}

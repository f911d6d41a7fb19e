/* A tree is a few hundred spheres, shaded by a blend of their own normals and the crown's. */
#include "render/vegetation/tree-sprite.h"

#include "base/noise.h"
#include "raster/pixel.h"

static constexpr int SPRITE_SIZE = 2 << (MH_SPRITE_LEVEL_COUNT - 1); /* In pixels. */
static constexpr int FOLIAGE_SPHERE_COUNT = 300;
static constexpr int TRUNK_SPHERE_COUNT = 40;
static constexpr int FROND_COUNT = 10;

/* The pixel centres of a sprite's finest level. */
static constexpr MhGridGeometry SPRITE_GEOMETRY = {.column_count = SPRITE_SIZE,
                                                   .row_count = SPRITE_SIZE,
                                                   .cell_size = 1,
                                                   .origin_x = 0.5,
                                                   .origin_y = 0.5};

const MhCrown mh_crowns[] = {
    [MH_TREE_CONIFER] = {.centre_height = 0.54F, .radius = 0.23F, .half_height = 0.46F, .taper = 1},
    [MH_TREE_BROADLEAF] = {.centre_height = 0.58F, .radius = 0.38F, .half_height = 0.38F},
    [MH_TREE_PALM] = {.centre_height = 0.84F, .radius = 0.38F, .half_height = 0.14F},
    [MH_TREE_SHRUB] = {.centre_height = 0.42F, .radius = 0.55F, .half_height = 0.42F},
};

typedef struct {
  MhDirection centre; /* Relative to the trunk's base, in tree heights. */
  float radius;
  MhDirection crown_normal;
  float sky_view; /* From 0 inside the crown to 1 at its top. */
  bool is_bark;
} Sphere;

static Sphere
create_foliage_sphere(MhTreeKind kind, uint32_t seed, int i) {
  MhCrown crown = mh_crowns[kind];
  float noise[] = {mh_sample_white_noise(seed, i, 0), mh_sample_white_noise(seed, i, 1),
                   mh_sample_white_noise(seed, i, 2)};
  float fraction = (float)i / FOLIAGE_SPHERE_COUNT;
  if (kind == MH_TREE_PALM) {
    int frond = i % FROND_COUNT;
    MhDirection direction = mh_direction_from_angles(
        360.0 * frond / FROND_COUNT + 14 * mh_sample_white_noise(seed, frond, 3), 0);
    float distance = crown.radius * fraction;
    float height_offset =
        (0.3F + 0.18F * mh_sample_white_noise(seed, frond, 4) - 0.42F * fraction) * fraction;
    return (Sphere){.centre = {direction.east * distance, direction.south * distance,
                               crown.centre_height + height_offset},
                    .radius = 0.012F + 0.13F * fraction * (1 - fraction),
                    .crown_normal = {0.5F * direction.east, 0.5F * direction.south, 0.87F},
                    .sky_view = 0.6F + 0.4F * fraction};
  }
  if (kind == MH_TREE_CONIFER) {
    float relative_height = 1 - sqrtf(1 - fraction); /* Wider tiers get more spheres. */
    float tier = 7 * relative_height - floorf(7 * relative_height);
    float distance =
        crown.radius * (1 - relative_height) * (1 - 0.4F * tier) * (0.9F + 0.15F * noise[1]);
    MhDirection direction = mh_direction_from_angles(180 * noise[0], 25);
    return (Sphere){
        .centre = {direction.east * distance, direction.south * distance,
                   crown.centre_height + crown.half_height * (2 * relative_height - 0.95F)},
        .radius = 0.016F + 0.034F * (1 - relative_height),
        .crown_normal = direction,
        .sky_view = (0.55F + 0.45F * relative_height) * (1 - 0.35F * tier)};
  }
  MhDirection direction =
      mh_direction_from_angles(180 * noise[0], asinf(0.15F + 0.85F * noise[1]) * 180 / G_PI);
  float lobe_noise = mh_sample_perlin_noise(seed, 1.7F * (direction.east + direction.up),
                                            1.7F * (direction.south - direction.up));
  float distance = 0.76F + 0.17F * lobe_noise + 0.07F * noise[2];
  return (Sphere){.centre = {direction.east * distance * crown.radius,
                             direction.south * distance * crown.radius,
                             crown.centre_height + direction.up * distance * crown.half_height},
                  .radius = crown.radius * 0.16F,
                  .crown_normal = direction,
                  .sky_view = mh_clamp(0.72F + 0.3F * direction.up + 0.2F * lobe_noise, 0, 1)};
}

static void
draw_sphere(MhImage *image, float *depth_buffer, const MhProjection *projection, MhDirection sun,
            Sphere sphere) {
  MhProjectedPoint centre =
      mh_project_point(projection, sphere.centre.east, sphere.centre.south, sphere.centre.up);
  float radius = sphere.radius * centre.scale;
  MhGridWindow window = mh_grid_geometry_get_window(
      &SPRITE_GEOMETRY, centre.x - radius, centre.y - radius, centre.x + radius, centre.y + radius);
  MhDirection view_sun = {mh_direction_dot(sun, projection->right),
                          -mh_direction_dot(sun, projection->up),
                          -mh_direction_dot(sun, projection->forward)};
  for (int row = window.row; row < window.end_row; row++)
    for (int column = window.column; column < window.end_column; column++) {
      MhDirection normal = {((float)column + 0.5F - centre.x) / radius,
                            ((float)row + 0.5F - centre.y) / radius};
      normal.up = sqrtf(mh_max(1 - mh_direction_dot(normal, normal), 0));
      float depth = centre.depth - normal.up * sphere.radius;
      if (normal.up == 0 || depth >= depth_buffer[row * SPRITE_SIZE + column])
        continue;
      float diffuse = 0.3F * mh_direction_dot(normal, view_sun) +
                      0.65F * mh_direction_dot(sphere.crown_normal, sun) + 0.12F;
      depth_buffer[row * SPRITE_SIZE + column] = depth;
      image->pixels[row * SPRITE_SIZE + column] =
          MH_OPAQUE_ALPHA |
          mh_pack_channel(255 * mh_max(diffuse, 0) * sphere.sky_view, MH_SHIFT_SUNLIT) |
          mh_pack_channel(255 * sphere.sky_view, MH_SHIFT_SKYLIT) |
          mh_pack_channel(sphere.is_bark ? 255 : 0, MH_SHIFT_BARK);
    }
}

MhSprite
mh_render_tree_sprite(MhTreeKind kind, int variant, const MhProjection *projection,
                      MhDirection sun_direction) {
  MhProjection sprite_projection = {.width = SPRITE_SIZE,
                                    .height = SPRITE_SIZE,
                                    .z = 0.5F,
                                    .centre_x = SPRITE_SIZE / 2.0F,
                                    .centre_y = SPRITE_SIZE / 2.0F,
                                    .right = projection->right,
                                    .up = projection->up,
                                    .forward = projection->forward,
                                    .exaggeration = 1,
                                    .scale = SPRITE_SIZE / MH_SPRITE_EXTENT};
  MhSprite sprite = {{mh_image_new(SPRITE_SIZE, SPRITE_SIZE)}};
  g_autoptr(MhGrid) depth_buffer = mh_grid_new_filled(SPRITE_GEOMETRY, MH_UNBOUNDED);
  for (int i = 0; i < TRUNK_SPHERE_COUNT; i++)
    draw_sphere(
        sprite.levels[0], depth_buffer->samples, &sprite_projection, sun_direction,
        (Sphere){.centre = {0, 0, mh_crowns[kind].centre_height * (float)i / TRUNK_SPHERE_COUNT},
                 .radius = 0.024F,
                 .sky_view = 0.7F,
                 .is_bark = true});
  for (int i = 0; i < FOLIAGE_SPHERE_COUNT; i++)
    draw_sphere(sprite.levels[0], depth_buffer->samples, &sprite_projection, sun_direction,
                create_foliage_sphere(kind, mh_hash_position(kind, variant, 1), i));
  for (int level = 1; level < MH_SPRITE_LEVEL_COUNT; level++)
    sprite.levels[level] = mh_image_downsample_2x(sprite.levels[level - 1]);
  return sprite;
}

void
mh_sprite_clear(MhSprite *sprite) {
  for (int level = 0; level < MH_SPRITE_LEVEL_COUNT; level++)
    g_clear_pointer(&sprite->levels[level], mh_image_free);
}

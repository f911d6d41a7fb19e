/* The top and isometric cameras. */
#include "render/renderer.h"
#include "settings/atari-palette.h"
#include "support/support.h"

static constexpr uint32_t WATER_INDEX = 3;
static constexpr uint32_t LOWEST_BAND = 4;
static constexpr uint32_t HIGHEST_BAND = 15;

/* Sea in the west and a peak in the north-east. */
static float
get_asymmetric_height(float x, float y) {
  return x < 200 ? -20 : 10 + mh_max(300 - mh_hypot(x - 750, y - 200), 0);
}

static MhScene *
create_asymmetric_scene(void) {
  g_auto(MhSurface) surface =
      test_create_surface(mh_grid_geometry_from_extent(1000, 800, 101), get_asymmetric_height);
  surface.sea_level = 0;
  return mh_scene_new(&surface, 100);
}

/* Each pixel of the result is an index into mh_creation_palette. */
static MhImage *
render_palette_indices(MhScene *scene, MhCamera camera) {
  MhAppearance appearance = mh_appearance_get_minimal();
  appearance.style = MH_STYLE_ATARI;
  mh_scene_set_appearance(scene, &appearance, NAN, nullptr);
  MhImage *image = mh_render_scene(scene, &camera, MH_BASIC_RENDER_OPTIONS(mh_shade_lit));
  for (int i = 0; i < image->width * image->height; i++)
    for (uint32_t index = 1; index <= HIGHEST_BAND; index++)
      if (image->pixels[i] == mh_atari_colour_to_pixel(mh_creation_palette[index], false))
        image->pixels[i] = index;
  return image;
}

static uint32_t
get_pixel(const MhImage *image, int x, int y) {
  return image->pixels[y * image->width + x];
}

static void
test_top_is_north_up(void) {
  g_autoptr(MhScene) scene = create_asymmetric_scene();
  MhTopCamera camera = mh_top_camera_fit_scene(scene, 101, 101);
  g_autoptr(MhImage) image = render_palette_indices(scene, (MhCamera){MH_VIEW_TOP, .top = camera});
  g_assert_cmpuint(get_pixel(image, 50, 5), ==, 0);
  g_assert_cmpuint(get_pixel(image, 10, 50), ==, WATER_INDEX);
  g_assert_cmpuint(get_pixel(image, 75, 30), ==, HIGHEST_BAND);
  g_assert_cmpuint(get_pixel(image, 75, 80), ==, LOWEST_BAND);
}

static void
test_sun_is_north_west(void) {
  g_autoptr(MhScene) scene = create_asymmetric_scene();
  g_autoptr(MhImage) image = mh_render_map(scene, MH_BASIC_RENDER_OPTIONS(mh_shade_lit));
  g_assert_cmpfloat(get_pixel(image, 65, 10) >> 8 & 0xFF, >,
                    1.5 * (get_pixel(image, 85, 30) >> 8 & 0xFF));
  g_assert_cmpuint(get_pixel(image, 10, 40) & 0xFF, >, get_pixel(image, 10, 40) >> 16 & 0xFF);
}

/* Returns the greatest height in m of the surface above the ray from `point` to the viewer. */
static float
measure_occlusion(const MhScene *scene, const MhIsoCamera *camera, const float *point) {
  float max_penetration = 0;
  for (int step = 1;; step++) {
    float x = point[0] - (float)step * camera->right_y;
    float y = point[1] + (float)step * camera->right_x;
    if (x < 0 || y < 0 || x > scene->extent_x || y > scene->extent_y)
      return max_penetration;
    max_penetration =
        mh_max(max_penetration, mh_surface_sample_top_height(&scene->surface, x, y) - point[2] -
                                    (float)step * tanf((float)G_PI / 6) / camera->exaggeration);
  }
}

static void
test_isometric_shows_the_nearest_surface(void) {
  g_autoptr(MhScene) scene = create_asymmetric_scene();
  for (int rotation = 0; rotation < 360; rotation += 45) {
    MhIsoCamera camera =
        mh_iso_camera_fit_scene(scene, &(MhViewpoint){rotation * 1.02, 2}, 400, 300, false);
    int hit_counts[MH_HIT_SHADED_WALL + 1] = {};
    for (int i = 0; i < 400 * 300; i += 53) {
      int row = i / 400;
      MhHit hit = mh_iso_camera_pick_pixel(scene, &camera, i % 400, row);
      hit_counts[hit.kind]++;
      if (hit.kind == MH_HIT_NONE)
        continue;
      float point[] = {hit.x, hit.y,
                       hit.kind == MH_HIT_SURFACE
                           ? mh_surface_sample_top_height(&scene->surface, hit.x, hit.y)
                           : hit.z};
      float x = 0;
      float y = 0;
      mh_iso_camera_project_point(scene, &camera, point, &x, &y);
      g_assert_cmpfloat_with_epsilon(x, (float)(i % 400) + 0.5F, 0.01);
      g_assert_cmpfloat_with_epsilon(y, (float)row + 0.5F, 1);
      g_assert_cmpfloat(measure_occlusion(scene, &camera, point), <, 2);
    }
    g_assert_cmpint(hit_counts[MH_HIT_SURFACE], >, 300);
    g_assert_cmpint(hit_counts[MH_HIT_LIT_WALL] + hit_counts[MH_HIT_SHADED_WALL], >, 20);
  }
}

static void
test_isometric_fits_and_is_not_mirrored(void) {
  g_autoptr(MhScene) scene = create_asymmetric_scene();
  MhIsoCamera camera = mh_iso_camera_fit_scene(scene, &(MhViewpoint){0, 3}, 200, 200, false);
  g_autoptr(MhImage) image =
      render_palette_indices(scene, (MhCamera){MH_VIEW_ISOMETRIC, .iso = camera});
  int peak_index = 0;
  for (int i = 0; i < 200 * 200; i++) {
    if (i % 200 % 199 == 0 || i / 200 % 199 == 0)
      g_assert_cmpuint(image->pixels[i], ==, 0);
    if (image->pixels[i] == WATER_INDEX)
      g_assert_cmpfloat(i % 200, <, camera.x - 300 * camera.scale);
    if (image->pixels[i] == HIGHEST_BAND)
      peak_index = i;
  }
  g_assert_cmpfloat_with_epsilon((float)(peak_index % 200), camera.x + 250 * camera.scale, 5);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/top/is-north-up", test_top_is_north_up);
  g_test_add_func("/top/sun-is-north-west", test_sun_is_north_west);
  g_test_add_func("/isometric/shows-the-nearest-surface", test_isometric_shows_the_nearest_surface);
  g_test_add_func("/isometric/fits-and-is-not-mirrored", test_isometric_fits_and_is_not_mirrored);
  return test_run_all();
}

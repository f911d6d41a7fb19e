#include "atari/view-1988.h"

/* The screen layout, in pixels. */
static constexpr int SCREEN_WIDTH = 320;
static constexpr int SCREEN_HEIGHT = 200;
static constexpr int TOP_VIEW_X = 80;
static constexpr int TOP_VIEW_Y = 20;
static constexpr int BASELINE_Y = 30; /* Of the northernmost isometric row at height 0. */
static constexpr int WALL_HEIGHT = 10;

/* Creation! resampled its source to this many cells, and then to the working grid. */
static constexpr int TABLE_CELL_COUNT = 256;

MhGridGeometry
mh_creation_compute_geometry(const MhScene *scene) {
  return mh_grid_geometry_from_extent(scene->extent_x, scene->extent_y, MH_CREATION_CELL_COUNT);
}

int
mh_creation_scale_height(const MhScene *scene, float height) {
  /* Creation! measured from 0 m, not from the lowest point. */
  double base_height = scene->surface.sea_level > MH_NO_SEA_LEVEL
                           ? scene->surface.sea_level
                           : mh_min(scene->height_range.min, 0);
  double scaled = MH_CREATION_MAX_HEIGHT * (height - base_height) /
                  fmax(scene->height_range.max - base_height, 1);
  return (int)CLAMP(scaled, 0, MH_CREATION_MAX_HEIGHT);
}

/* Returns the distance in m from cell 0. Both resamplings truncate the index, so a cell lies on a
 * DEM sample. A DEM that is too coarse to show the marks on it is interpolated instead. */
static float
compute_cell_offset(const MhScene *scene, int cell_index) {
  int interval_count = scene->dem_resolution > MH_CREATION_CELL_COUNT / 2
                           ? scene->dem_resolution - 1
                           : TABLE_CELL_COUNT;
  int table_index = cell_index * TABLE_CELL_COUNT / MH_CREATION_CELL_COUNT;
  int source_index = table_index * interval_count / TABLE_CELL_COUNT;
  return (float)((double)mh_scene_get_max_extent(scene) * source_index / interval_count);
}

MhCreationCell
mh_creation_sample_cell(const MhScene *scene, int column, int row_from_south) {
  float x = mh_min(compute_cell_offset(scene, column), scene->extent_x);
  float y = mh_max(scene->extent_y - compute_cell_offset(scene, row_from_south), 0);
  float bed_height = mh_grid_sample_at_world(scene->surface.heights, x, y);
  float water_level = mh_surface_sample_water_at_world(&scene->surface, x, y);
  return (MhCreationCell){.x = x,
                          .y = y,
                          .z = mh_creation_scale_height(scene, mh_max(bed_height, water_level)) /
                               MH_CREATION_HEIGHT_STEP,
                          .is_water = bed_height < water_level};
}

static void
plot_column(const MhHitBuffer *hits, int x, int top_y, int bottom_y, MhHit hit) {
  for (int y = top_y; y <= bottom_y; y++)
    mh_hit_buffer_set_hit(hits, (size_t)y * SCREEN_WIDTH + (size_t)x, hit);
}

/* Draws the surface back to front, then the walls over it. */
static void
plot_isometric(const MhScene *scene, const MhGridGeometry *cells, bool fills_gaps,
               const MhHitBuffer *hits) {
  for (int row = 0; row < cells->row_count; row++)
    for (int column = 0; column < cells->column_count; column++) {
      MhCreationCell cell = mh_creation_sample_cell(scene, column, cells->row_count - 1 - row);
      int top_y = BASELINE_Y + row - cell.z;
      plot_column(hits, column + row, top_y, fills_gaps ? BASELINE_Y + row : top_y,
                  (MhHit){MH_HIT_SURFACE, cell.x, cell.y});
    }
  float wall_z = scene->height_range.min - 1;
  for (int row = 0; row < cells->row_count; row++) {
    MhCreationCell cell = mh_creation_sample_cell(scene, 0, cells->row_count - 1 - row);
    plot_column(hits, row, BASELINE_Y + row + 1 - cell.z, BASELINE_Y + row + WALL_HEIGHT,
                (MhHit){MH_HIT_SHADED_WALL, cell.x, cell.y, wall_z});
  }
  for (int column = 0; column < cells->column_count; column++) {
    MhCreationCell cell = mh_creation_sample_cell(scene, column, 0);
    plot_column(hits, cells->row_count + column, BASELINE_Y + cells->row_count - cell.z,
                BASELINE_Y + cells->row_count - 1 + WALL_HEIGHT,
                (MhHit){MH_HIT_LIT_WALL, cell.x, cell.y, wall_z});
  }
}

static void
plot_top(const MhScene *scene, const MhGridGeometry *cells, const MhHitBuffer *hits) {
  for (int row = 0; row < cells->row_count; row++)
    for (int column = 0; column < cells->column_count; column++) {
      MhCreationCell cell = mh_creation_sample_cell(scene, column, cells->row_count - 1 - row);
      mh_hit_buffer_set_hit(
          hits, (size_t)(TOP_VIEW_Y + row) * SCREEN_WIDTH + (size_t)(TOP_VIEW_X + column),
          (MhHit){MH_HIT_SURFACE, cell.x, cell.y});
    }
}

MhImage *
mh_render_1988_view(const MhScene *scene, bool is_top, bool fills_gaps,
                    const MhRenderOptions *options) {
  g_auto(MhHitBuffer) hits = mh_hit_buffer_create((size_t)SCREEN_WIDTH * SCREEN_HEIGHT, false);
  MhGridGeometry cells = mh_creation_compute_geometry(scene);
  if (is_top)
    plot_top(scene, &cells, &hits);
  else
    plot_isometric(scene, &cells, fills_gaps, &hits);
  MhShadingContext context = mh_create_shading_context(scene, (float)cells.cell_size);
  if (!options->supersample)
    context.level = &scene->levels[0];
  MhImage *image = mh_image_new(SCREEN_WIDTH, SCREEN_HEIGHT);
  mh_shade_hits(&context, options->shade_func, hits, image);
  return image;
}

/* Seeded region growing. Colour edges segment the image into regions, the sea points label them,
 * and each pixel of an edge then takes the label of the nearest region. */
#include "terrain/mask/flood-fill.h"

#include "raster/filter.h"

/* Colour differences, in [0, 1] for one channel. */
constexpr float MIN_EDGE_GRADIENT = 0.03F;
constexpr float MIN_FILL_CONTRAST = 0.08F;

/* An edge has this many times the median gradient, which is that of the paper or the noise. */
constexpr float NOISE_FACTOR = 3.5F;

/* Maximum colour difference between the sea and a seed. It bounds the sea on a smooth gradient. */
constexpr float MAX_SEA_DIFFERENCE = 0.35F;

/* Gaps in an outline are closed if that multiplies the area of land by this much. */
constexpr double MIN_CLOSING_GAIN = 1.5;

enum { UNLABELLED, SEA, LAND };

/* The largest central difference in any channel, after a blur that suppresses noise. */
static MhGrid *
compute_gradients(const MhImage *image) {
  MhGridGeometry geometry = {
      .column_count = image->width, .row_count = image->height, .cell_size = 1};
  int step = 1 + MAX(image->width, image->height) / 2000;
  MhGrid *gradients = mh_grid_new_filled(geometry, 0);
  g_autoptr(MhGrid) plane = mh_grid_new(geometry);
  for (int channel = 0; channel < 4; channel++) {
    for (size_t i = 0; i < mh_grid_geometry_count_samples(&geometry); i++)
      plane->samples[i] = mh_mask_get_colour(image, i).channels[channel];
    mh_grid_blur(plane, step);
    for (int y = 0; y < geometry.row_count; y++) {
      const float *row = mh_grid_get_row(plane, y);
      const float *above = mh_grid_get_row(plane, MAX(y - step, 0));
      const float *below = mh_grid_get_row(plane, MIN(y + step, geometry.row_count - 1));
      float *output = mh_grid_get_row(gradients, y);
      for (int x = 0; x < geometry.column_count; x++)
        output[x] = mh_max(output[x], mh_hypot(row[MIN(x + step, geometry.column_count - 1)] -
                                                   row[MAX(x - step, 0)],
                                               below[x] - above[x]));
    }
  }
  return gradients;
}

static MhGrid *
select_edges(const MhImage *image) {
  MhGrid *edges = compute_gradients(image);
  float median = MIN_EDGE_GRADIENT / NOISE_FACTOR;
  while (mh_mask_compute_fraction(edges, (MhRange){0, median}) < 0.5)
    median *= 1.15F;
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&edges->geometry); i++)
    edges->samples[i] = edges->samples[i] > NOISE_FACTOR * median ? 1 : 0;
  return edges;
}

static size_t
get_index(const MhImage *image, MhPixelPosition pixel) {
  return (size_t)pixel.y * (size_t)image->width + (size_t)pixel.x;
}

/* Returns a pixel near `point`, preferably of the same colour, that is further than
 * `min_edge_distance` from any edge. `point` itself may be on an edge, such as a letter or the
 * shore. */
static MhPixelPosition
find_seed(const MhImage *image, const MhGrid *edge_distances, float min_edge_distance,
          MhPixelPosition point) {
  int radius = (int)(2 * mh_mask_get_stroke_radius(image) + min_edge_distance) + 6;
  MhMaskColour colour = mh_mask_get_colour(image, get_index(image, point));
  MhPixelPosition best = point;
  float best_cost = MH_UNBOUNDED;
  for (int y = MAX(point.y - radius, 0); y <= MIN(point.y + radius, image->height - 1); y++)
    for (int x = MAX(point.x - radius, 0); x <= MIN(point.x + radius, image->width - 1); x++) {
      size_t index = get_index(image, (MhPixelPosition){x, y});
      float cost = mh_hypot((float)(x - point.x), (float)(y - point.y)) / (float)radius +
                   4 * mh_mask_compare_colours(colour, mh_mask_get_colour(image, index));
      if (edge_distances->samples[index] > min_edge_distance && cost < best_cost) {
        best = (MhPixelPosition){x, y};
        best_cost = cost;
      }
    }
  return best;
}

static void
label_distant_colours_as_land(const MhImage *image, const MhPixelPosition *seeds, int seed_count,
                              MhGrid *labels) {
  for (size_t index = 0; index < mh_grid_geometry_count_samples(&labels->geometry); index++) {
    bool is_distant = labels->samples[index] == SEA;
    for (int i = 0; i < seed_count && is_distant; i++)
      is_distant = mh_mask_compare_colours(mh_mask_get_colour(image, index),
                                           mh_mask_get_colour(image, get_index(image, seeds[i]))) >
                   MAX_SEA_DIFFERENCE;
    if (is_distant)
      labels->samples[index] = LAND;
  }
}

/* Regions are separated by edges, and by gaps in them up to twice `gap_radius` wide. A region as
 * narrow as the inside of a letter stays unlabelled. */
static MhGrid *
label_regions(const MhImage *image, const MhGrid *edge_distances, float gap_radius,
              const MhPixelPosition *points, int point_count) {
  MhGrid *labels = mh_grid_new_filled(edge_distances->geometry, UNLABELLED);
  g_autoptr(MhComponents) regions =
      mh_grid_find_components(edge_distances, (MhRange){gap_radius + 0.5F, 2 * MH_UNBOUNDED});
  g_autofree MhPixelPosition *seeds = g_new(MhPixelPosition, point_count);
  for (int i = 0; i < point_count; i++)
    seeds[i] = find_seed(image, edge_distances, gap_radius + 1, points[i]);
  for (const MhComponent *region = regions->items; region < regions->items + regions->count;
       region++) {
    bool has_seed = false;
    for (int i = 0; i < point_count; i++)
      has_seed |= mh_component_contains_sample(region, seeds[i].x, seeds[i].y);
    if (has_seed || mh_mask_compute_component_max(edge_distances, region) >
                        mh_max(0.6F * mh_mask_get_stroke_radius(image), 1))
      mh_component_fill_samples(region, labels, has_seed ? SEA : LAND);
  }
  label_distant_colours_as_land(image, seeds, point_count, labels);
  return labels;
}

static MhGrid *
select_nearest_to_sea(const MhGrid *labels) {
  MhGrid *sea = mh_mask_compute_distances(labels, (MhRange){SEA, SEA});
  g_autoptr(MhGrid) land_distance = mh_mask_compute_distances(labels, (MhRange){LAND, LAND});
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&sea->geometry); i++)
    sea->samples[i] = sea->samples[i] < land_distance->samples[i] ? 1 : 0;
  return sea;
}

/* The mean colour of the labelled land that lies along the coast of `sea`. */
static MhMaskColour
compute_coast_colour(const MhImage *image, const MhGrid *labels, const MhGrid *sea) {
  g_autoptr(MhGrid) shore_distances = mh_mask_compute_distances(sea, MH_SELECTED);
  float nearest = MH_UNBOUNDED;
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&shore_distances->geometry); i++) {
    shore_distances->samples[i] =
        labels->samples[i] == LAND ? shore_distances->samples[i] : MH_UNBOUNDED;
    nearest = mh_min(nearest, shore_distances->samples[i]);
  }
  return mh_mask_compute_mean_colour(
      image, shore_distances, (MhRange){0, nearest + 4 + 3 * mh_mask_get_stroke_radius(image)});
}

/* If land and sea are filled with different colours, other regions of the sea's colour are sea too,
 * and edge pixels that match either colour are classified by colour. */
static void
refine_by_colour(const MhImage *image, const MhGrid *labels, MhGrid *sea) {
  MhMaskColour sea_colour = mh_mask_compute_mean_colour(image, labels, (MhRange){SEA, SEA});
  MhMaskColour land_colour = compute_coast_colour(image, labels, sea);
  float contrast = mh_mask_compare_colours(sea_colour, land_colour);
  if (contrast < MIN_FILL_CONTRAST)
    return;
  g_autoptr(MhComponents) regions = mh_grid_find_components(labels, (MhRange){LAND, LAND});
  g_autoptr(MhGrid) relabelled = mh_grid_copy(labels);
  for (const MhComponent *region = regions->items; region < regions->items + regions->count;
       region++)
    if (mh_mask_compare_colours(mh_mask_compute_component_colour(image, region), sea_colour) <
        contrast / 3)
      mh_component_fill_samples(region, relabelled, SEA);
  g_autoptr(MhGrid) nearest = select_nearest_to_sea(relabelled);
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&sea->geometry); i++) {
    MhMaskColour colour = mh_mask_get_colour(image, i);
    float sea_distance = mh_mask_compare_colours(colour, sea_colour);
    float land_distance = mh_mask_compare_colours(colour, land_colour);
    bool matches_fill_colour =
        labels->samples[i] == UNLABELLED && mh_min(sea_distance, land_distance) < contrast / 3;
    sea->samples[i] =
        matches_fill_colour ? (float)(sea_distance < land_distance) : nearest->samples[i];
  }
}

static double
get_land_fraction(const MhGrid *labels) {
  return mh_mask_compute_fraction(labels, (MhRange){LAND, LAND});
}

/* Distinguishes gaps in an outline from straits and the spaces between letters: closing outline
 * gaps multiplies the land area by more than MIN_CLOSING_GAIN, and adds no land at the image's
 * border unless the land fraction of `open` is negligible. */
static bool
closes_outline(const MhGrid *open, const MhGrid *closed) {
  constexpr double NEGLIGIBLE_LAND_FRACTION = 0.01;
  double land_fraction = get_land_fraction(open);
  const MhGridGeometry *geometry = &open->geometry;
  for (int y = 0; land_fraction > NEGLIGIBLE_LAND_FRACTION && y < geometry->row_count; y++)
    for (int x = 0; x < geometry->column_count;
         x += y % (geometry->row_count - 1) ? geometry->column_count - 1 : 1)
      if (mh_grid_get_row(open, y)[x] == SEA && mh_grid_get_row(closed, y)[x] == LAND)
        return false;
  return get_land_fraction(closed) > MIN_CLOSING_GAIN * land_fraction;
}

MhGrid *
mh_mask_flood_fill(const MhImage *image, const MhPixelPosition *points, int point_count) {
  g_autoptr(MhGrid) edges = select_edges(image);
  g_autoptr(MhGrid) edge_distances = mh_mask_compute_distances(edges, MH_SELECTED);
  g_clear_pointer(&edges, mh_grid_unref);
  static const float GAP_RADII[] = {0.5F, 1, 2}; /* in stroke radii */
  g_autoptr(MhGrid) labels = label_regions(image, edge_distances, 0, points, point_count);
  for (size_t i = 0; i < G_N_ELEMENTS(GAP_RADII); i++) {
    g_autoptr(MhGrid) closed =
        label_regions(image, edge_distances, GAP_RADII[i] * mh_mask_get_stroke_radius(image),
                      points, point_count);
    if (closes_outline(labels, closed)) {
      mh_grid_unref(labels);
      labels = g_steal_pointer(&closed);
    }
  }
  MhGrid *sea = select_nearest_to_sea(labels);
  refine_by_colour(image, labels, sea);
  return sea;
}

#include "app/tools/region-overlay.h"

#include "base/i18n.h"
#include "raster/connected-components.h"
#include "raster/contour.h"
#include "raster/distance-transform.h"
#include "terrain/context/region-blend.h"
#include "terrain/context/region.h"
#include "terrain/marks/registry.h"
#include "terrain/model/preset.h"

/* Of the grid on which the outlines are traced. */
constexpr int RESOLUTION = 161;

/* An area gets a label if a circle of this radius in pixels fits inside it. */
constexpr double MIN_LABEL_CLEARANCE = 16;

typedef struct {
  MhDisc disc; /* The largest circle inside the area. */
  char *text;
} Label;

struct MhRegionOverlay {
  MhTerrainSpec *spec; /* Whose regions are cached, or nullptr. */
  GArray *polylines;
  GArray *labels;
};

static void
clear_label(void *label) {
  g_free(((Label *)label)->text);
}

MhRegionOverlay *
mh_region_overlay_new(void) {
  MhRegionOverlay *self = g_new(MhRegionOverlay, 1);
  *self = (MhRegionOverlay){.polylines = mh_polyline_array_new(),
                            .labels = g_array_new(false, false, sizeof(Label))};
  g_array_set_clear_func(self->labels, clear_label);
  return self;
}

void
mh_region_overlay_free(MhRegionOverlay *self) {
  g_clear_pointer(&self->spec, mh_terrain_spec_unref);
  g_array_unref(self->polylines);
  g_array_unref(self->labels);
  g_free(self);
}

char *
mh_region_overlay_format_label(const MhMark *mark) {
  const MhRegionParameters *parameters = mark->parameters;
  const char *terrain = mark->exemplar
                            ? mark->exemplar->source_name
                            : _(mh_preset_settings->enum_values[parameters->preset].label);
  if (parameters->climate == 0)
    return g_strdup(mh_region_mark_sets_terrain(mark) ? terrain : _("Same as map"));
  const char *climate = _(mh_climate_names[parameters->climate - 1].label);
  return mh_region_mark_sets_terrain(mark) ? g_strconcat(terrain, ", ", climate, nullptr)
                                           : g_strdup(climate);
}

static bool
has_same_settings(const MhRegion *a, const MhRegion *b) {
  return a->sets_terrain == b->sets_terrain && a->sets_climate == b->sets_climate &&
         a->climate == b->climate && mh_terrain_spec_equal_ignoring_marks(&a->spec, &b->spec);
}

/* Returns the weight of the regions with the settings of the one at `first_index`, the oldest. */
static MhGrid *
rasterise_visible_weight(const GPtrArray *regions, guint first_index, MhGridGeometry geometry) {
  const MhRegion *first = regions->pdata[first_index];
  MhGrid *visible = mh_grid_new_filled(geometry, 0);
  for (guint i = first_index; i < regions->len; i++) {
    const MhRegion *region = regions->pdata[i];
    if (region->sets_terrain || !first->sets_terrain)
      mh_region_blend_value(region, has_same_settings(first, region) ? 1 : 0, visible);
  }
  return visible;
}

static void
add_labels(MhRegionOverlay *self, const MhGrid *weights, const MhMark *mark) {
  const MhGridGeometry *geometry = &weights->geometry;
  g_autoptr(MhGrid) distances = mh_grid_new_filled(*geometry, 0);
  for (int row = 1; row < geometry->row_count - 1; row++)
    for (int i = 1; i < geometry->column_count - 1; i++)
      mh_grid_get_row(distances, row)[i] =
          mh_grid_get_row(weights, row)[i] > 0.5F ? MH_UNBOUNDED : 0;
  mh_grid_apply_distance_transform(distances);
  g_autoptr(MhComponents) areas = mh_grid_find_components(distances, (MhRange){1, MH_UNBOUNDED});
  for (const MhComponent *area = areas->items; area < areas->items + areas->count; area++) {
    int innermost = 0;
    for (const MhRowRun *run = area->runs; run < area->runs + area->run_count; run++)
      for (int i = run->column; i < run->end_column; i++)
        if (mh_grid_get_row(distances, run->row)[i] > distances->samples[innermost])
          innermost = run->row * geometry->column_count + i;
    float radius = distances->samples[innermost] * (float)geometry->cell_size;
    g_array_append_vals(self->labels,
                        &(Label){mh_disc_from_index(geometry, innermost, radius),
                                 mh_region_overlay_format_label(mark)},
                        1);
  }
}

/* Advances `index` past the next region mark, and returns that mark or nullptr. */
static const MhMark *
find_next_region(const MhTerrainSpec *spec, guint *index) {
  while (*index < spec->marks->len) {
    const MhMark *mark = spec->marks->pdata[(*index)++];
    if (mark->mark_class->is_region)
      return mark;
  }
  return nullptr;
}

static bool
has_same_regions(const MhTerrainSpec *a, const MhTerrainSpec *b) {
  for (guint i = 0, j = 0;;) {
    const MhMark *mark = find_next_region(a, &i);
    if (mark != find_next_region(b, &j))
      return false;
    if (!mark)
      return mh_terrain_spec_equal_ignoring_marks(a, b);
  }
}

static void
trace_regions(MhRegionOverlay *self, const MhTerrainSpec *spec) {
  g_array_set_size(self->polylines, 0);
  g_array_set_size(self->labels, 0);
  g_autoptr(GPtrArray) regions = mh_terrain_spec_list_regions(spec);
  MhGridGeometry geometry =
      mh_grid_geometry_from_extent(spec->extent_x, spec->extent_y, RESOLUTION);
  for (guint i = 0; i < regions->len; i++) {
    const MhRegion *region = regions->pdata[i];
    guint first_index = 0;
    while (!has_same_settings(regions->pdata[first_index], region))
      first_index++;
    if (first_index < i)
      continue;
    g_autoptr(MhGrid) weights = rasterise_visible_weight(regions, i, geometry);
    mh_extract_contours(self->polylines, weights, 0.5F, false);
    add_labels(self, weights, region->mark);
  }
}

void
mh_region_overlay_draw_outlines(MhRegionOverlay *self, MhOverlay *overlay,
                                const MhTerrainSpec *spec) {
  if (!self->spec || !has_same_regions(self->spec, spec)) {
    trace_regions(self, spec);
    g_clear_pointer(&self->spec, mh_terrain_spec_unref);
    self->spec = mh_terrain_spec_ref(spec);
  }
  for (guint i = 0; i < self->polylines->len; i++) {
    const GArray *points = g_array_index(self->polylines, MhPolyline, i).points;
    for (guint j = 0; j < points->len; j++) {
      MhPoint point = g_array_index(points, MhPoint, j);
      (j == 0 ? mh_overlay_move_to : mh_overlay_line_to)(overlay, point.x, point.y);
    }
  }
  const float *rgb = mh_get_mark_class(MH_MARK_REGION)->colour;
  mh_overlay_stroke_path(overlay, &(GdkRGBA){rgb[0], rgb[1], rgb[2], 0.75F}, 1.2);

  double pixel_size =
      overlay->is_isometric ? 1 / overlay->iso_camera.scale : overlay->top_camera.pixel_size;
  for (guint i = 0; i < self->labels->len; i++) {
    const Label *label = &g_array_index(self->labels, Label, i);
    if (label->disc.radius > MIN_LABEL_CLEARANCE * pixel_size)
      mh_overlay_draw_label(overlay, label->disc.x, label->disc.y, label->text);
  }
}

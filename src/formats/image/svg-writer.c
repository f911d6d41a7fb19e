#include "formats/image/svg-writer.h"

#include "base/number-format.h"

/* Pixels along the longer side. Stroke widths are chosen for this size. */
constexpr int PAGE_SIZE = 1600;

typedef struct {
  GString *text;
  double pixel_size; /* In m. */
  int decimal_count;
} Page;

void
mh_vector_map_clear(MhVectorMap *map) {
  g_clear_pointer(&map->contours, g_array_unref);
  g_clear_pointer(&map->rivers, g_array_unref);
  g_clear_pointer(&map->coastlines, g_array_unref);
  g_clear_pointer(&map->water_polygons, g_array_unref);
}

static void
append_path_data(const Page *page, const MhPolyline *line) {
  const MhPoint *points = (const MhPoint *)line->points->data;
  guint last = line->points->len - 1;
  bool is_closed = points[0].x == points[last].x && points[0].y == points[last].y;
  for (guint i = 0; i <= last - is_closed; i++) {
    mh_string_append_number(page->text,
                            i == 0   ? "M"
                            : i == 1 ? "L"
                                     : " ",
                            points[i].x, page->decimal_count);
    mh_string_append_number(page->text, ",", points[i].y, page->decimal_count);
  }
  g_string_append(page->text, is_closed ? "Z" : "");
}

/* `width` is in m. The caller may add attributes before end_path(). */
static void
start_path(const Page *page, double width) {
  mh_string_append_number(page->text, "<path stroke-width=\"", width, page->decimal_count + 1);
}

static void
end_path(const Page *page, const MhPolyline *line) {
  g_string_append(page->text, "\" d=\"");
  append_path_data(page, line);
  g_string_append(page->text, "\"/>\n");
}

/* Binds each element to `line`. */
#define FOR_EACH_LINE(lines)                                                                       \
  for (const MhPolyline *line = (const MhPolyline *)(lines)->data;                                 \
       line && line < (const MhPolyline *)(lines)->data + (lines)->len; line++)

static void
append_layers(const Page *page, const MhVectorMap *map) {
  GString *text = page->text;
  g_string_append(text, "<g id=\"contours\" stroke=\"#a07850\">\n");
  FOR_EACH_LINE(map->contours) {
    start_path(page, page->pixel_size *
                         (lroundf(line->value / map->contour_interval) % 5 == 0 ? 1.2 : 0.5));
    mh_string_append_number(text, "\" data-height=\"", line->value, 3);
    end_path(page, line);
  }
  g_string_append(text, "</g>\n<g id=\"rivers\" stroke=\"#3c82b4\">\n");
  FOR_EACH_LINE(map->rivers) {
    start_path(page, fmax(line->value, 0.7 * page->pixel_size));
    end_path(page, line);
  }
  g_string_append(text, "</g>\n<g id=\"water\" fill=\"#c4e0f0\" fill-rule=\"evenodd\">\n");
  FOR_EACH_LINE(map->water_polygons) {
    g_string_append(text,
                    line == (const MhPolyline *)map->water_polygons->data ? "<path d=\"" : "");
    append_path_data(page, line);
  }
  g_string_append(text, map->water_polygons->len > 0 ? "\"/>\n" : "");
  g_string_append(text, "</g>\n<g id=\"coasts\" stroke=\"#286496\">\n");
  FOR_EACH_LINE(map->coastlines) {
    start_path(page, 1.2 * page->pixel_size);
    end_path(page, line);
  }
  g_string_append(text, "</g>\n");
}

GBytes *
mh_encode_svg(const MhVectorMap *map) {
  double extent_x = mh_grid_geometry_get_extent_x(&map->geometry);
  double extent_y = mh_grid_geometry_get_extent_y(&map->geometry);
  Page page = {g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"),
               fmax(extent_x, extent_y) / PAGE_SIZE,
               mh_compute_decimal_count(100 * map->geometry.cell_size)};
  mh_string_append_number(page.text, "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"",
                          extent_x / page.pixel_size, 2);
  mh_string_append_number(page.text, "\" height=\"", extent_y / page.pixel_size, 2);
  mh_string_append_number(page.text, "\" viewBox=\"0 0 ", extent_x, page.decimal_count);
  mh_string_append_number(page.text, " ", extent_y, page.decimal_count);
  g_string_append(page.text,
                  "\" fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n"
                  "<rect id=\"paper\" width=\"100%\" height=\"100%\" fill=\"#fbf8ee\"/>\n");
  append_layers(&page, map);
  return g_string_free_to_bytes(g_string_append(page.text, "</svg>\n"));
}

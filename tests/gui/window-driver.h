/* Runs the editor's windows inside the test program, so that a test can inspect the document. */
#pragma once

#include "app/tools/tool-manager.h"
#include "app/views/map-view.h"
#include "app/window/window.h"
#include "gui/widget-driver.h"

typedef struct {
  bool has_opengl;       /* Mesa's software renderer; otherwise OpenGL is unavailable */
  bool has_small_screen; /* 1024 × 768 instead of 1400 × 900 */
} GuiOptions;

/* Starts an X server and registers the application. */
void gui_start_application(GuiOptions options);
GtkApplication *gui_get_application(void);

/* Opens a project file, or the default terrain for nullptr, and waits until the window is idle. */
MhWindow *gui_open_window(const char *path);

/* The same for a JSON project in test_write_file()'s notation. Its name is "map". */
MhWindow *gui_open_json(const char *json);

/* Discards unsaved changes. */
void gui_close_window(MhWindow *window);

/* Waits until no file task, terrain generation or idle callback is pending. */
void gui_wait_until_idle(MhWindow *window);

/* Waits until the title is `name`, with a leading "• " if modified, and focuses the window. */
void gui_wait_for_title(MhWindow *window, const char *name);

/* `detailed_name` has no "win." prefix. This does not run the main loop. */
void gui_activate_action(MhWindow *window, const char *detailed_name);

/* gui_submit_file_chooser(), then focuses `window` and waits until it is idle. */
void gui_choose_file(MhWindow *window, const char *title, const char *name);

const MhTerrainSpec *gui_get_spec(MhWindow *window);
const MhMark *gui_get_mark(MhWindow *window, guint index);
const char *gui_get_undo_name(MhWindow *window);

const MhToolInfo *gui_get_active_tool(MhWindow *window);

/* Presses the tool's key, or clicks its button if it has none. */
void gui_select_tool(MhWindow *window, const MhToolInfo *tool);

/* Asserts that the last edit changed `previous_heights`, and that undo and redo are exact. */
void gui_assert_undo_and_redo(MhWindow *window, const MhGrid *previous_heights);

/* These wait until `window` is idle. */
const MhSurface *gui_get_surface(MhWindow *window);
float gui_sample_height(MhWindow *window, double x, double y);

/* `root` is the main window or the DEM import dialog. */
MhMapView *gui_get_top_view(gpointer root);
MhMapView *gui_get_isometric_view(gpointer root);

/* `x` and `y` are map coordinates in metres. */
XPosition gui_project_to_screen(MhMapView *view, double x, double y);
void gui_move_to_map_point(MhMapView *view, double x, double y);

/* Drags through `point_count` pairs of map coordinates, then waits until the window is idle. */
void gui_draw_stroke(MhMapView *view, const double *coordinates, int point_count);
#define GUI_DRAW_STROKE(view, ...)                                                                 \
  gui_draw_stroke(view, (const double[]){__VA_ARGS__},                                             \
                  sizeof(double[]){__VA_ARGS__} / (sizeof(double[2])))

/* A square of 40 screen pixels around a map point. */
XArea gui_get_probe_area(MhMapView *view, double x, double y);

/* Count the pixels on the screen that have the colour of water or of vegetation. */
int gui_count_blue_pixels(XArea area);
int gui_count_green_pixels(XArea area);

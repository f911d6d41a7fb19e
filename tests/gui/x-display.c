#include "gui/x-display.h"

#include "support/support.h"

#include <X11/XKBlib.h>
#include <X11/Xutil.h>
#include <X11/extensions/XTest.h>
#include <string.h>

static GSubprocess *server;
static Display *display;

static void
isolate_environment(void) {
  static const char *const VARIABLES[][2] = {{"GDK_BACKEND", "x11"},
                                             {"GDK_DEBUG", "gl-disable"},
                                             {"GDK_SCALE", "1"},
                                             {"GTK_A11Y", "test"},
                                             {"GSETTINGS_BACKEND", "memory"},
                                             {"GIO_USE_VFS", "local"},
                                             {"GIO_USE_VOLUME_MONITOR", "unix"},
                                             {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
                                             {"G_DEBUG", "fatal-criticals"}};
  static const char *const DIRECTORY_VARIABLES[] = {"HOME", "XDG_RUNTIME_DIR", "XDG_DATA_HOME",
                                                    "XDG_CONFIG_HOME", "XDG_CACHE_HOME"};
  g_autofree char *directory = g_get_current_dir();
  for (size_t i = 0; i < G_N_ELEMENTS(VARIABLES); i++)
    g_setenv(VARIABLES[i][0], VARIABLES[i][1], true);
  for (size_t i = 0; i < G_N_ELEMENTS(DIRECTORY_VARIABLES); i++)
    g_setenv(DIRECTORY_VARIABLES[i], directory, true);
}

/* A window can be destroyed between two requests; callers check the return values instead. */
static int
ignore_error(Display *, XErrorEvent *) {
  return 0;
}

void
x_start_server(int screen_width, int screen_height) {
  isolate_environment();
  g_autofree char *screen = g_strdup_printf("%dx%dx24", screen_width, screen_height);
  /* -r disables key repeat, which would make the effect of a held key depend on the CPU load. */
  server = test_spawn_process(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                              (const char *[]){"Xvfb", "-displayfd", "1", "-screen", "0", screen,
                                               "-nolisten", "tcp", "-noreset", "-r", nullptr});
  g_autoptr(GDataInputStream) lines = g_data_input_stream_new(g_subprocess_get_stdout_pipe(server));
  g_filter_input_stream_set_close_base_stream(G_FILTER_INPUT_STREAM(lines), false);
  g_autofree char *number = g_data_input_stream_read_line(lines, nullptr, nullptr, nullptr);
  g_assert_nonnull(number);
  g_autofree char *name = g_strconcat(":", number, nullptr);
  g_setenv("DISPLAY", name, true);
  display = XOpenDisplay(name);
  g_assert_nonnull(display);
  XSetErrorHandler(ignore_error);
}

void
x_move_pointer(XPosition position) {
  XTestFakeMotionEvent(display, DefaultScreen(display), position.x, position.y, CurrentTime);
  XSync(display, False);
}

void
x_move_pointer_by(int dx, int dy) {
  XTestFakeRelativeMotionEvent(display, dx, dy, CurrentTime);
  XSync(display, False);
}

void
x_press_button(XButton button) {
  XTestFakeButtonEvent(display, button, True, CurrentTime);
  XSync(display, False);
}

void
x_release_button(XButton button) {
  XTestFakeButtonEvent(display, button, False, CurrentTime);
  XSync(display, False);
}

void
x_click_button(XButton button) {
  XTestFakeButtonEvent(display, button, True, CurrentTime);
  x_release_button(button);
}

static KeySym
parse_key(const char *key) {
  KeySym keysym = g_str_equal(key, "ctrl")    ? XK_Control_L
                  : g_str_equal(key, "shift") ? XK_Shift_L
                  : g_str_equal(key, "alt")   ? XK_Alt_L
                                              : XStringToKeysym(key);
  if (keysym == NoSymbol)
    g_error("unknown key “%s”", key);
  return keysym;
}

/* Adds Shift if `keysym` is on the second level of its key. */
static void
queue_key_event(KeySym keysym, bool is_press) {
  KeyCode keycode = XKeysymToKeycode(display, keysym);
  KeyCode shift = XKeysymToKeycode(display, XK_Shift_L);
  bool needs_shift = XkbKeycodeToKeysym(display, keycode, 0, 0) != keysym;
  if (needs_shift && is_press)
    XTestFakeKeyEvent(display, shift, True, CurrentTime);
  XTestFakeKeyEvent(display, keycode, is_press, CurrentTime);
  if (needs_shift && !is_press)
    XTestFakeKeyEvent(display, shift, False, CurrentTime);
}

void
x_press_key(const char *key) {
  queue_key_event(parse_key(key), true);
  XSync(display, False);
}

void
x_release_key(const char *key) {
  queue_key_event(parse_key(key), false);
  XSync(display, False);
}

void
x_send_shortcuts(const char *shortcuts) {
  g_auto(GStrv) words = g_strsplit(shortcuts, " ", 0);
  for (GStrv word = words; *word; word++) {
    g_auto(GStrv) keys = g_strsplit(*word, "+", 0);
    guint key_count = g_strv_length(keys);
    for (guint i = 0; i < key_count; i++)
      queue_key_event(parse_key(keys[i]), true);
    for (guint i = key_count; i-- > 0;)
      queue_key_event(parse_key(keys[i]), false);
  }
  XSync(display, False);
}

void
x_type_text(const char *text) {
  /* The keysym of an ASCII character is its code. */
  for (; *text; text++) {
    queue_key_event((KeySym)*text, true);
    queue_key_event((KeySym)*text, false);
  }
  XSync(display, False);
}

static bool
is_viewable(Window window) {
  XWindowAttributes attributes;
  return XGetWindowAttributes(display, window, &attributes) && attributes.map_state == IsViewable;
}

static bool
has_title(Window window, const char *pattern) {
  XTextProperty title = {};
  if (!XGetTextProperty(display, window, &title, XInternAtom(display, "_NET_WM_NAME", False)))
    return false;
  bool is_match = title.value && g_regex_match_simple(pattern, (const char *)title.value, 0, 0);
  XFree(title.value);
  return is_match;
}

XWindowId
x_find_window(const char *title_pattern) {
  g_autofree char *pattern = g_strdup_printf("^(%s)$", title_pattern);
  Window root = None;
  Window parent = None;
  Window *children = nullptr;
  unsigned child_count = 0;
  XQueryTree(display, DefaultRootWindow(display), &root, &parent, &children, &child_count);
  Window match = None;
  for (unsigned i = child_count; match == None && i-- > 0;)
    if (is_viewable(children[i]) && has_title(children[i], pattern))
      match = children[i];
  XFree(children);
  return match;
}

bool
x_focus_window(XWindowId window) {
  if (!is_viewable(window))
    return false;
  XSetInputFocus(display, window, RevertToNone, CurrentTime);
  XSync(display, False);
  return true;
}

XArea
x_get_window_area(XWindowId window) {
  XWindowAttributes attributes;
  g_assert_true(XGetWindowAttributes(display, window, &attributes));
  return (XArea){attributes.x, attributes.y, attributes.width, attributes.height};
}

MhImage *
x_capture_area(XArea area) {
  XImage *capture = XGetImage(display, DefaultRootWindow(display), area.x, area.y,
                              (unsigned)area.width, (unsigned)area.height, AllPlanes, ZPixmap);
  g_assert_nonnull(capture);
  MhImage *image = mh_image_new(area.width, area.height);
  uint32_t *pixel = image->pixels;
  for (int y = 0; y < area.height; y++)
    for (int x = 0; x < area.width; x++)
      *pixel++ = (uint32_t)XGetPixel(capture, x, y);
  XDestroyImage(capture);
  return image;
}

#include "app/tools/tool-table.h"

#include "base/i18n.h"
#include "terrain/marks/registry.h"
#include "terrain/model/limits.h"

/* Values of MhSetting.group. */
enum : uint64_t {
  GROUP_RADIUS = 1 << 0,
  GROUP_HEIGHT = 1 << 1,
  GROUP_RISE = 1 << 2,
  GROUP_BRUSH = 1 << 3,
};

/* Each mark class labels its amount differently, so each has its own row and group. */
constexpr int FIRST_AMOUNT_GROUP_BIT = 8;
static_assert(FIRST_AMOUNT_GROUP_BIT + MH_MARK_KIND_COUNT <= 64);

#define FIELD(key, field) MH_SETTING(MhToolSettings, key, field, REAL)

static const MhSetting COMMON_SETTINGS[] = {
    {FIELD("radius", radius), .label = N_("Radius"),
     .help = N_("Size of the brush; the keys [ and ] change it too"), .unit = N_("metres"),
     .min = 0.1, .max = MH_MAX_EXTENT, .group = GROUP_RADIUS},
    {FIELD("height", height), .label = N_("Height"),
     .help = N_("On Auto, it depends on the terrain where the stroke starts and on the brush size"),
     .unit = N_("metres"), .min = -MH_MAX_HEIGHT, .max = MH_MAX_HEIGHT, .null_keyword = "auto",
     .group = GROUP_HEIGHT},
    {FIELD("rise", height), .label = N_("Rise"), .help = N_("Height from one terrace to the next"),
     .unit = N_("metres"), .min = 0.1, .max = MH_MAX_HEIGHT, .null_keyword = "auto",
     .group = GROUP_RISE},
    {FIELD("strength", strength), .label = N_("Strength"),
     .help = N_("How fast the brush works; the pressure of a pen scales it"), .min = 0.02, .max = 1,
     .group = GROUP_BRUSH},
    {FIELD("softness", falloff), .label = N_("Falloff"),
     .help = N_("How much of the radius is a fading edge"), .max = 1, .group = GROUP_BRUSH},
};

#define SCULPT_TOOL(brush, extra_groups)                                                           \
  .kind = MH_TOOL_SCULPT, .brush_kind = MH_BRUSH_##brush,                                          \
  .setting_groups = GROUP_RADIUS | GROUP_BRUSH | (extra_groups), .colour = {1, 1, 1, 1}

/* The tools that belong to no mark class. */
static const MhToolInfo COMMON_TOOLS[] = {
    {.name = "fill",
     .key = "b",
     .label = N_("Fill"),
     .undo_label = N_("Fill Outline"),
     .hint = N_("Click inside an outline of sea, lake, land, plateau or a region to fill it."),
     .kind = MH_TOOL_FILL},
    {.name = "erase",
     .key = "e",
     .label = N_("Erase"),
     .undo_label = N_("Erase Marks"),
     .hint = N_("Erase marks, or part of the water mask."),
     .kind = MH_TOOL_ERASE,
     .setting_groups = GROUP_RADIUS,
     .default_settings = {.radius = 0.04},
     .colour = {1, 0.65F, 0.65F, 1}},
    {.name = "select",
     .key = "a",
     .label = N_("Select"),
     .hint = N_(
         "Drag a mark to move it, or its handles to reshape it. Shift and a drag up or down set its height."),
     .kind = MH_TOOL_SELECT},

    {.name = "raise",
     .key = "1",
     .label = N_("Raise"),
     .undo_label = N_("Raise Terrain"),
     .hint = N_("Paint or hold to raise the terrain. Ctrl lowers it, and Shift smooths."),
     .heading = N_("Sculpting"),
     SCULPT_TOOL(RAISE, 0),
     .default_settings = {.radius = 0.05, .height = NAN, .strength = 0.4, .falloff = 1}},
    {.name = "lower",
     .key = "2",
     .label = N_("Lower"),
     .undo_label = N_("Lower Terrain"),
     .hint = N_("Paint or hold to lower the terrain. Ctrl raises it, and Shift smooths."),
     SCULPT_TOOL(LOWER, 0),
     .default_settings = {.radius = 0.05, .height = NAN, .strength = 0.4, .falloff = 1}},
    {.name = "smooth",
     .key = "3",
     .label = N_("Smooth"),
     .undo_label = N_("Smooth Terrain"),
     .hint = N_("Paint to smooth the terrain. Each stroke goes further. Ctrl roughens."),
     SCULPT_TOOL(SMOOTH, 0),
     .default_settings = {.radius = 0.04, .height = NAN, .strength = 0.6, .falloff = 0.7}},
    {.name = "flatten",
     .key = "4",
     .label = N_("Flatten"),
     .undo_label = N_("Flatten Terrain"),
     .hint = N_("Paint to flatten the terrain. Ctrl and a click sample the height."),
     SCULPT_TOOL(FLATTEN, GROUP_HEIGHT),
     .default_settings = {.radius = 0.04, .height = NAN, .strength = 1, .falloff = 0.6}},
    {.name = "roughen",
     .key = "5",
     .label = N_("Roughen"),
     .undo_label = N_("Roughen Terrain"),
     .hint = N_("Paint or hold to add crags. Ctrl smooths."),
     SCULPT_TOOL(ROUGHEN, 0),
     .default_settings = {.radius = 0.06, .height = NAN, .strength = 0.5, .falloff = 0.8}},
    {.name = "terrace",
     .key = "6",
     .label = N_("Terrace"),
     .undo_label = N_("Terrace Terrain"),
     .hint = N_("Paint to cut slopes into steps. Ctrl smooths."),
     SCULPT_TOOL(TERRACE, GROUP_RISE),
     .default_settings = {.radius = 0.07, .height = NAN, .strength = 0.6, .falloff = 0.6}},
    {.name = "erode",
     .key = "7",
     .label = N_("Erode"),
     .undo_label = N_("Erode Terrain"),
     .hint = N_(
         "Paint to erode gullies into slopes. Each stroke goes further. Ctrl deposits sediment."),
     SCULPT_TOOL(ERODE, 0),
     .default_settings = {.radius = 0.08, .height = NAN, .strength = 0.7, .falloff = 0.6}},
    {.name = "ramp",
     .key = "8",
     .label = N_("Ramp"),
     .undo_label = N_("Add Ramp"),
     .hint = N_("Drag between two points for a constant slope."),
     SCULPT_TOOL(RAMP, 0),
     .default_settings = {.radius = 0.02, .height = NAN, .strength = 1, .falloff = 0.6}},
    {.name = "stamp",
     .key = "9",
     .label = N_("Stamp"),
     .undo_label = N_("Stamp Terrain"),
     .hint = N_("Click to stamp a heightmap, and drag to rotate it. Ctrl inverts it."),
     SCULPT_TOOL(STAMP, GROUP_HEIGHT),
     .default_settings = {.radius = 0.12, .height = NAN, .strength = 1, .falloff = 0.35}},
    {.name = "restore",
     .key = "0",
     .label = N_("Unsculpt"),
     .undo_label = N_("Erase Sculpting"),
     .hint = N_("Paint to erase sculpting and restore the generated terrain."),
     SCULPT_TOOL(ERASE, 0),
     .default_settings = {.radius = 0.05, .height = NAN, .strength = 0.8, .falloff = 0.5}},

    {.name = "measure",
     .key = "m",
     .label = N_("Measure"),
     .hint = N_("Drag between two points for their distance and elevation profile."),
     .heading = N_("Inspect"),
     .kind = MH_TOOL_MEASURE},
    {.name = "look",
     .key = "h",
     .label = N_("Pan/Orbit"),
     .hint = N_("Drag to pan or orbit. The middle and right buttons do that with any tool."),
     .kind = MH_TOOL_NAVIGATE},
};

static uint64_t
get_amount_group(const MhMarkClass *mark_class) {
  return 1ULL << (FIRST_AMOUNT_GROUP_BIT + mark_class->kind);
}

static MhToolInfo
create_mark_tool_info(const MhMarkClass *mark_class, const MhMarkToolInfo *tool) {
  bool has_amount_row = mark_class->has_amount && !tool->has_fixed_amount;
  return (MhToolInfo){
      .name = tool->name,
      .key = tool->key,
      .label = tool->label,
      .undo_label = tool->undo_label,
      .hint = tool->hint,
      .kind = MH_TOOL_MARK,
      .mark_class = mark_class,
      .setting_groups = GROUP_RADIUS | (mark_class->has_height ? GROUP_HEIGHT : 0) |
                        (has_amount_row ? get_amount_group(mark_class) : 0),
      .default_settings = {.radius = tool->radius_fraction, .height = NAN, .amount = tool->amount},
      .colour = {mark_class->colour[0], mark_class->colour[1], mark_class->colour[2], 1},
  };
}

/* Returns an array of MhToolInfo, built on first use. */
static const GArray *
get_tools(void) {
  static GArray *tools;
  if (tools)
    return tools;
  tools = g_array_new(false, false, sizeof(MhToolInfo));
  for (int kind = 0; kind < MH_MARK_KIND_COUNT; kind++) {
    const MhMarkClass *mark_class = mh_get_mark_class((MhMarkKind)kind);
    for (const MhMarkToolInfo *tool = mark_class->tools; tool->name; tool++) {
      MhToolInfo info = create_mark_tool_info(mark_class, tool);
      info.heading = tools->len == 0 ? N_("Marks") : nullptr;
      g_array_append_val(tools, info);
    }
  }
  return g_array_append_vals(tools, COMMON_TOOLS, G_N_ELEMENTS(COMMON_TOOLS));
}

int
mh_tool_table_get_count(void) {
  return (int)get_tools()->len;
}

const MhToolInfo *
mh_tool_table_get_tool(int index) {
  return &g_array_index(get_tools(), MhToolInfo, index);
}

const MhSetting *
mh_tool_table_get_settings(void) {
  static GArray *settings;
  if (!settings) {
    settings = g_array_new(true, true, sizeof(MhSetting));
    g_array_append_vals(settings, COMMON_SETTINGS, G_N_ELEMENTS(COMMON_SETTINGS));
    for (int kind = 0; kind < MH_MARK_KIND_COUNT; kind++) {
      const MhMarkClass *mark_class = mh_get_mark_class((MhMarkKind)kind);
      MhSetting amount = {FIELD("amount", amount), .label = mark_class->amount_label,
                          .help = mark_class->amount_help, .max = 1,
                          .group = get_amount_group(mark_class)};
      if (mark_class->has_amount)
        g_array_append_val(settings, amount);
    }
  }
  return (const MhSetting *)settings->data;
}

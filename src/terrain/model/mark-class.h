/* The interface of a mark kind. Each kind defines one MhMarkClass in terrain/marks, and other code
 * reads its members instead of testing the kind. A member that is 0 or nullptr has no effect.
 *
 * A length "in radii" is divided by the local radius of the mark. */
#pragma once

#include "base/setting.h"
#include "raster/disc.h"
#include "raster/grid.h"

/* The values seed noise, so they must not change. */
typedef enum : int {
  MH_MARK_PEAK = 0,
  MH_MARK_VALLEY = 1,
  MH_MARK_SEA = 2,
  MH_MARK_LAKE = 3,
  MH_MARK_PLATEAU = 4,
  MH_MARK_LAND = 5,
  MH_MARK_ROUGHNESS = 6,
  MH_MARK_FOREST = 7,
  MH_MARK_REGION = 8,
  MH_MARK_KIND_COUNT,
} MhMarkKind;

/* Distance in radii within which docs/marks.md guarantees the effect of an area mark. */
constexpr float MH_GUARANTEE_RADIUS = 0.7F;

typedef enum {
  MH_MARK_GEOMETRY_LINE = 1, /* The eraser splits it. */
  MH_MARK_GEOMETRY_AREA,     /* The eraser adds a hole, and it can bound a fill. */
} MhMarkGeometryType;

/* The side of the water mask's coast on which a mark's constraint can hold. */
typedef enum {
  MH_MASK_SIDE_ANY,
  MH_MASK_SIDE_LAND,
  MH_MASK_SIDE_SEA,
} MhMaskSide;

/* How a mark that was added after the water mask overrides it. */
typedef struct {
  MhRange range; /* In radii: the weight is 1 up to `min`, and 0 from `max`. */
  bool allows_lower, allows_higher;
} MhMaskOverride;

/* The outline of the height bounds of an area mark, at a shoreline_noise of 1. In radii. */
typedef struct {
  float outer_radius; /* The shore lies within it. */
  float edge_noise_amplitude, edge_noise_scale;
} MhBoundsOutline;

/* An editor tool that creates marks of one kind. */
typedef struct {
  const char *name;                      /* Action target; the icon is tool-NAME-symbolic. */
  const char *key;                       /* Accelerator, or nullptr. */
  const char *label, *undo_label, *hint; /* Untranslated. */
  double radius_fraction;                /* Default radius divided by the map's longer side. */
  double amount;                         /* Default MhMark.amount. */
  bool has_fixed_amount;
} MhMarkToolInfo;

typedef struct MhBuildContext MhBuildContext;
typedef struct MhMark MhMark;
typedef struct MhFeature MhFeature;
typedef struct MhBoundsTile MhBoundsTile;

typedef void (*MhConstraintFunc)(const MhBuildContext *context, const MhFeature *feature,
                                 MhGrid *heights, int level);

typedef struct {
  MhMarkKind kind;
  const char *name;  /* The JSON value of "kind". */
  const char *label; /* Untranslated. */
  MhMarkGeometryType geometry_type;

  /* Settings. */
  bool has_height, has_amount, is_closable;
  const char *amount_label, *amount_help; /* Untranslated; required with has_amount. */
  const MhSetting *parameter_settings;    /* Of this kind only. They describe MhMark.parameters, */
  size_t parameters_size;                 /* a struct of this many bytes without pointers. */
  /* Multiplies the horizontal lengths in MhMark.parameters by `scale`, as for the radius. */
  void (*scale_parameters)(void *parameters, double scale);

  /* Editor. */
  const MhMarkToolInfo *tools; /* Ends with a null name. */
  float colour[3];             /* RGB in [0, 1]. */
  /* Arguments and result in m. Without it, the default is `surface_height` rounded up. */
  double (*get_default_height)(double surface_height, double radius, double relief);

  /* Effects, for the rules of other kinds and of the generator's stages. */
  bool raises_summit;     /* Its height is a local maximum, above slopes from the base level. */
  bool carves_channel;    /* Its floor descends from one end to the other. */
  bool is_sea;            /* Its terrain is below sea level. */
  bool is_lake;           /* Its terrain is below its height, and its shore above. */
  bool is_dry_land;       /* Its terrain is above sea level, without an upper bound. */
  bool has_level_top;     /* Its terrain is at its height. */
  bool sets_tree_density; /* To its amount. */
  bool is_region;         /* Its parameters are MhRegionParameters. */

  /* Distance in radii beyond which it changes no height. At 0 the generator ignores the mark. */
  float influence_radius;
  /* Whether one mark of such a kind changes heights. Without it, all do. */
  bool (*affects_heights)(const MhMark *mark);
  /* Distance in radii within which depression breaching may not cut below its height. */
  float breach_limit_radius;

  /* Applies the coarse shape, once, at feature->first_level. Reads the surroundings from `heights`
   * and writes `output`, which is `heights` or a copy of a window of it. */
  void (*apply_shape)(const MhBuildContext *context, const MhFeature *feature,
                      const MhGrid *heights, MhGrid *output);
  /* Writes its local base level for erosion. `submergence_depth` is in m. */
  void (*apply_base_level)(const MhBuildContext *context, const MhFeature *feature,
                           float submergence_depth, MhGrid *base_levels);
  /* Whether its shape must be applied after that of a `later` mark. */
  bool (*depends_on)(const MhFeature *feature, const MhFeature *later);

  /* These four restore the constraint at each level from feature->first_level, in this order. */
  MhConstraintFunc apply_constraint;
  void (*apply_bounds)(const MhBuildContext *context, const MhFeature *feature, MhBoundsTile *tile);
  /* Corrects within `radius_cells` what other marks changed. Returns the error it found, in m. */
  float (*reapply_constraint)(const MhBuildContext *context, const MhFeature *feature,
                              MhGrid *heights, int level, float radius_cells);
  MhConstraintFunc carve_channel;

  MhBoundsOutline bounds_outline; /* Required by mh_bounds_tile_begin_area(). */
  bool only_releases_bounds;      /* apply_bounds only undoes the bounds of earlier marks. */

  /* Whether `later`, whose centre line is `distance` m from `disc` on that of `feature`, makes the
   * constraint unsatisfiable there. Without it, the kind neither overrides nor is overridden. */
  bool (*is_overridden_by)(const MhBuildContext *context, const MhFeature *feature, MhDisc disc,
                           const MhFeature *later, float distance);
  /* The summit is the point of the centre line, not overridden, with the largest score above 0. */
  float (*get_summit_score)(const MhBuildContext *context, const MhFeature *feature, float x,
                            float y);
  MhMaskSide mask_side;
  MhMaskOverride (*get_mask_override)(const MhBuildContext *context, const MhFeature *feature);
} MhMarkClass;

MH_INLINE bool
mh_mark_class_affects_heights(const MhMarkClass *mark_class) {
  return mark_class->influence_radius > 0;
}

/* Whether it holds a water or terrain surface level at its own height. */
MH_INLINE bool
mh_mark_class_holds_level(const MhMarkClass *mark_class) {
  return mark_class->is_lake || mark_class->has_level_top;
}

MH_INLINE bool
mh_mark_class_has_upper_bound(const MhMarkClass *mark_class) {
  return mark_class->is_sea || mh_mark_class_holds_level(mark_class);
}

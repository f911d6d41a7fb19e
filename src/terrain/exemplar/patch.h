/* Small discs of terrain, in the form in which they are compared. */
#pragma once

#include "raster/grid.h"

#include <stdint.h>

/* In cells. */
constexpr int MH_PATCH_SIZE = 8;
constexpr int MH_PATCH_AREA = MH_PATCH_SIZE * MH_PATCH_SIZE;

/* Passes of blur in mh_compute_patch_features(), each of which reaches one cell. */
constexpr int MH_FEATURE_BLUR_PASSES = 2;

/* A unit vector. */
typedef struct {
  float x, y;
} MhAxis;

/* The placement of a patch on a grid. */
typedef struct {
  float x, y;       /* Of its centre, in cells. */
  MhAxis axis;      /* The direction of its rows. */
  float handedness; /* -1 if it is mirrored, and otherwise 1. */
} MhPose;

/* A grid prepared for comparison. */
typedef struct {
  MhGrid *shapes;     /* Heights with ridges and valleys emphasised over tilt, in reliefs. */
  MhGrid *elevations; /* From 0 at the base level to less than 1 on uplands. */
} MhPatchFeatures;

typedef struct {
  alignas(32) float shape[MH_PATCH_AREA]; /* Windowed, with mean 0 and a norm of nearly 1. */
  float log_amplitude;                    /* Of the shape before its normalisation. */
  float elevation;
} MhPatch;

/* A quantised low-frequency spectrum. Its squared distances approximate mh_patch_compare(). */
constexpr int MH_DESCRIPTOR_SIZE = 32;
typedef struct {
  uint8_t values[MH_DESCRIPTOR_SIZE];
} MhDescriptor;

/* Returns `pose` with its centre moved by (dx, dy) along its own rows and columns. */
MH_INLINE MhPose
mh_pose_translate(MhPose pose, float dx, float dy) {
  pose.x += pose.axis.x * dx - pose.axis.y * pose.handedness * dy;
  pose.y += pose.axis.y * dx + pose.axis.x * pose.handedness * dy;
  return pose;
}

/* Returns `pose` turned so that its rows run along `axis`, which is in its own coordinates. */
MH_INLINE MhPose
mh_pose_rotate(MhPose pose, MhAxis axis) {
  MhPose tip = mh_pose_translate((MhPose){0, 0, pose.axis, pose.handedness}, axis.x, axis.y);
  pose.axis = (MhAxis){tip.x, tip.y};
  return pose;
}

MH_INLINE MhAxis
mh_axis_from_vector(float x, float y) {
  float length = mh_hypot(x, y);
  return length > 1e-12F ? (MhAxis){x / length, y / length} : (MhAxis){1, 0};
}

/* `base_height` and `relief` are in m. */
MhPatchFeatures mh_compute_patch_features(const MhGrid *heights, float base_height, float relief);
void mh_patch_features_clear(MhPatchFeatures *features);

/* Shapes weaker than `min_amplitude` count as flat. */
void mh_patch_sample(MhPatch *patch, const MhPatchFeatures *features, MhPose pose,
                     float min_amplitude);

/* The same for an unrotated `pose` midway between samples, whose patch lies within the grid. */
void mh_patch_copy(MhPatch *patch, const MhPatchFeatures *features, MhPose pose,
                   float min_amplitude);

/* Returns 0 for equal patches, and about 2 for unrelated ones. */
float mh_patch_compare(const MhPatch *a, const MhPatch *b);

/* Returns the uphill direction, which makes a descriptor independent of rotation. */
MhAxis mh_patch_compute_axis(const MhPatch *patch);

/* Sets the descriptor of `patch`, and that of its mirror image about its rows. */
void mh_patch_describe(const MhPatch *patch, MhDescriptor *descriptor, MhDescriptor *mirrored);

/* Gauss-Newton steps that move other patches into register with one patch. */
typedef struct {
  alignas(
      32) float weights[3][MH_PATCH_AREA]; /* From a difference of shapes to dx, dy and angle. */
} MhPatchAligner;

void mh_patch_aligner_init(MhPatchAligner *aligner, const MhPatch *target);

/* Returns `pose`, at which `patch` was sampled, after one step towards `target`. */
MhPose mh_patch_aligner_step(const MhPatchAligner *aligner, const MhPatch *target,
                             const MhPatch *patch, MhPose pose, bool may_rotate);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MhPatchFeatures, mh_patch_features_clear)

/* The channels that one level adds. Each hillslope is eroded to a slightly steeper slope than it
 * had, so mountains gain gullies and plains stay flat, whether they come from noise, marks or a
 * DEM. */
#pragma once

#include "terrain/landforms/surface-fields.h"
#include "terrain/stages/level-params.h"

typedef struct {
  const MhLandformParams *landforms;
  const MhLevelParams *params;
  int level;
} MhDissection;

/* Erodes `heights`, which is `coarse` at twice its resolution. `fields` are those of `coarse`. */
void mh_dissect_tile(const MhDissection *dissection, const MhGrid *coarse,
                     const MhSurfaceFields *fields, MhGrid *heights);

/* Landforms that are functions of position and lie on the eroded surface: dunes and karst cones. A
 * level removes them, erodes what is beneath, and adds them again at its own resolution. */
#pragma once

#include "terrain/landforms/landform-params.h"

void mh_add_overlay(const MhLandformParams *params, MhGrid *heights);
void mh_remove_overlay(const MhLandformParams *params, MhGrid *heights);

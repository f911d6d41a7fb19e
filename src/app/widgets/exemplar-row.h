/* Shows the exemplar of the map or of a region, with controls for the window's exemplar actions. */
#pragma once

#include "terrain/model/exemplar.h"

#include <adwaita.h>

#define MH_TYPE_EXEMPLAR_ROW (mh_exemplar_row_get_type())
G_DECLARE_FINAL_TYPE(MhExemplarRow, mh_exemplar_row, MH, EXEMPLAR_ROW, AdwActionRow)

/* `target` is "map" or "region", and is the parameter of the actions. */
MhExemplarRow *mh_exemplar_row_new(const char *target);

/* `exemplar` may be nullptr. */
void mh_exemplar_row_set_exemplar(MhExemplarRow *self, const MhExemplar *exemplar);

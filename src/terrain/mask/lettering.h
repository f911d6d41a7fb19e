/* Removes lettering, ruled lines and noise from the selection of a mask's sea. */
#pragma once

#include "terrain/mask/pixels.h"

/* Selects the lines and letters in the sea, even where they touch the coast. */
void mh_mask_remove_strokes_from_sea(const MhImage *image, MhGrid *sea);

/* Assigns letters and speckle noise the class of the surrounding pixels. */
void mh_mask_remove_isolated_letters(const MhImage *image, MhGrid *sea);

/* Asks for the region of a DEM to import, and for any scale that its files do not state.
 *
 * Signals, just before the dialog closes:
 *   "imported"           Has the region's MhTerrainSpec and the MhDem.
 *   "exemplar-imported"  Has the region's MhExemplar and the MhDemUse. */
#pragma once

#include "editor/dem-preview.h"

#include <adwaita.h>

#define MH_TYPE_DEM_IMPORT_DIALOG (mh_dem_import_dialog_get_type())
G_DECLARE_FINAL_TYPE(MhDemImportDialog, mh_dem_import_dialog, MH, DEM_IMPORT_DIALOG, AdwWindow)

typedef enum {
  MH_DEM_USE_TERRAIN,
  MH_DEM_USE_MAP_EXEMPLAR,
  MH_DEM_USE_REGION_EXEMPLAR,
} MhDemUse;

/* Takes over the members of `overview`, which covers the full DEM. If `previous_spec` is not
 * nullptr, its map is the initial region, and the result keeps its settings and marks. */
MhDemImportDialog *mh_dem_import_dialog_new(GtkWindow *parent, MhDemPreview *overview,
                                            const MhTerrainSpec *previous_spec,
                                            MhDemUse default_use);

/* Whether a read is scheduled or running. */
bool mh_dem_import_dialog_is_busy(MhDemImportDialog *self);

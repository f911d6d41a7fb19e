/* Shows the terrain as an Atari ST screen, identical to the exported image, with its settings. */
#pragma once

#include "editor/document.h"

#include <adwaita.h>

#define MH_TYPE_ATARI_VIEW (mh_atari_view_get_type())
G_DECLARE_FINAL_TYPE(MhAtariView, mh_atari_view, MH, ATARI_VIEW, GtkBox)

void mh_atari_view_bind_document(MhAtariView *self, MhDocument *document);
MhViewKind mh_atari_view_get_view_kind(MhAtariView *self);

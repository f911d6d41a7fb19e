/* The list of mark kinds. A new kind needs a file that defines its MhMarkClass, a value in
 * MhMarkKind, and a declaration and a row in registry.c. */
#pragma once

#include "terrain/model/mark.h"

const MhMarkClass *mh_get_mark_class(MhMarkKind kind);

#pragma once

#include "base/math-utils.h"

#include <stdint.h>

MH_INLINE void
mh_append_be16(GByteArray *bytes, unsigned value) {
  g_byte_array_append(bytes, (const guint8[]){(guint8)(value >> 8), (guint8)value}, 2);
}

MH_INLINE void
mh_append_be16_array(GByteArray *bytes, const uint16_t *values, size_t count) {
  for (size_t i = 0; i < count; i++)
    mh_append_be16(bytes, values[i]);
}

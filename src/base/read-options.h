/* What the user can state about a raster file whose contents are ambiguous. */
#pragma once

#include <stddef.h>

/* The sample format of a file with no header. Little-endian unless it says BE. */
typedef enum {
  MH_SAMPLE_TYPE_AUTO,
  MH_SAMPLE_TYPE_UINT16,
  MH_SAMPLE_TYPE_FLOAT32,
  MH_SAMPLE_TYPE_UINT8,
  MH_SAMPLE_TYPE_UINT16_BE,
  MH_SAMPLE_TYPE_INT16,
  MH_SAMPLE_TYPE_INT16_BE,
  MH_SAMPLE_TYPE_FLOAT32_BE,
  MH_SAMPLE_TYPE_INT32,
  MH_SAMPLE_TYPE_INT32_BE,
  MH_SAMPLE_TYPE_UINT32,
  MH_SAMPLE_TYPE_UINT32_BE,
  MH_SAMPLE_TYPE_FLOAT64,
  MH_SAMPLE_TYPE_COUNT,
} MhSampleType;

/* The order of the coordinates in a table of points that does not name its columns. */
typedef enum {
  MH_AXIS_ORDER_AUTO,
  MH_AXIS_ORDER_XY,
  MH_AXIS_ORDER_YX,
} MhAxisOrder;

typedef enum {
  MH_DECIMAL_MARK_AUTO,
  MH_DECIMAL_MARK_POINT,
  MH_DECIMAL_MARK_COMMA,
} MhDecimalMark;

/* A field that is 0 is left to the reader. */
typedef struct {
  int column_count; /* Of a file with no header. */
  int band;         /* 1-based band, channel, variable or table column that holds the heights. */
  MhSampleType sample_type;
  MhAxisOrder axis_order;
  MhDecimalMark decimal_mark;
  size_t cache_bytes; /* Memory that a reader may use for decoded rows. */
} MhReadOptions;

/* The options that made, or would make, a difference to how a file was read. */
typedef struct {
  bool column_count, band, sample_type, axis_order, decimal_mark;
} MhRelevantOptions;

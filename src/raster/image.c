#include "raster/image.h"

#include <string.h>

MhImage *
mh_image_new_uninitialised(int width, int height) {
  MhImage *image = g_new(MhImage, 1);
  *image = (MhImage){width, height, mh_allocate_samples((size_t)width * (size_t)height)};
  return image;
}

MhImage *
mh_image_new(int width, int height) {
  MhImage *image = mh_image_new_uninitialised(width, height);
  memset(image->pixels, 0, (size_t)width * (size_t)height * sizeof *image->pixels);
  return image;
}

void
mh_image_free(MhImage *image) {
  g_aligned_free(image->pixels);
  g_free(image);
}

void
mh_image_set_channel(MhImage *image, const MhGrid *grid, int shift) {
  size_t count = mh_grid_count_samples(grid);
  const float *values = grid->samples;
  uint32_t *pixels = image->pixels;
#pragma omp simd
  for (size_t i = 0; i < count; i++)
    pixels[i] = (pixels[i] & ~(0xFFU << shift)) |
                (uint32_t)(int)mh_clamp(255 * values[i] + 0.5F, 0, 255) << shift;
}

MhImage *
mh_image_crop(const MhImage *image, MhGridWindow window) {
  MhImage *crop =
      mh_image_new_uninitialised(window.end_column - window.column, window.end_row - window.row);
  uint32_t *output = crop->pixels;
  for (int y = window.row; y < window.end_row; y++) {
    const uint32_t *row = image->pixels + (size_t)MIN(y, image->height - 1) * (size_t)image->width;
    for (int x = window.column; x < window.end_column; x++)
      *output++ = row[MIN(x, image->width - 1)];
  }
  return crop;
}

/* Averages the channels in bytes 0 and 2, after a shift by `shift` bits, over 2x2 pixels. */
static uint32_t
average_channel_pair(const uint32_t *above, const uint32_t *below, int shift) {
  constexpr uint32_t MASK = 0x00FF00FF;
  uint32_t sum = (above[0] >> shift & MASK) + (above[1] >> shift & MASK) +
                 (below[0] >> shift & MASK) + (below[1] >> shift & MASK);
  return ((sum + 0x00020002) >> 2 & MASK) << shift;
}

MhImage *
mh_image_downsample_2x(const MhImage *image) {
  MhImage *half = mh_image_new_uninitialised(image->width / 2, image->height / 2);
  uint32_t *output = half->pixels;
  for (int y = 0; y < half->height; y++) {
    const uint32_t *above = image->pixels + (size_t)y * 2 * (size_t)image->width;
    for (int x = 0; x < half->width; x++, above += 2)
      *output++ = average_channel_pair(above, above + image->width, 0) |
                  average_channel_pair(above, above + image->width, 8);
  }
  return half;
}

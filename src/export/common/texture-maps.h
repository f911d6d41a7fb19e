/* 8-bit images of a terrain for game engines, with one pixel per sample. */
#pragma once

#include "raster/image.h"
#include "settings/export-layers.h"
#include "settings/export-options.h"

/* Returns a grey image of a grid with the layer's unit. */
MhImage *mh_texture_quantise_layer(const MhLayer *layer, const MhGrid *grid);

/* For any kind but MH_TEXTURE_FLOAT_LAYER. */
MhImage *mh_texture_render(MhTextureKind kind, const MhTerrain *terrain,
                           const MhExportOptions *options);

/* The unlit colour, with `resolution` pixels along the longer side. */
MhImage *mh_texture_render_colour(const MhTerrain *terrain, const MhAppearance *appearance,
                                  int resolution);

MhPixelFormat mh_texture_get_pixel_format(MhTextureKind kind);

/* Peak resident memory while the layer's image is made. */
double mh_texture_get_bytes_per_sample(const MhExportLayer *layer);

#include "render/shading/lighting.h"

MhLighting
mh_compute_lighting(MhDirection sun) {
  /* A low sun is redder, and exposure partly compensates for its lower intensity. */
  float sunset_weight = mh_smoothstep(0.55F, 0.03F, sun.up);
  float intensity = 0.8F / mh_lerp(sun.up, 0.6F, 0.45F * sunset_weight);
  return (MhLighting){.sun_direction = sun,
                      .sun_colour = {intensity * (1.08F + 0.3F * sunset_weight),
                                     intensity * (1 - 0.08F * sunset_weight),
                                     intensity * (0.86F - 0.36F * sunset_weight)},
                      .sky_colour = {0.33F, 0.38F, 0.52F},
                      .occlusion_weight = 0.6F};
}

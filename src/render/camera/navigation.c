#include "render/camera/navigation.h"

/* Maximum distance of the camera from the map, in units of the map's longer side. */
static constexpr double MAX_MAP_DISTANCE = 3;

double
mh_compute_focus_distance(const MhViewpoint *viewpoint, const MhScene *scene) {
  MhProjection projection = mh_compute_perspective_projection(scene, viewpoint, 1, 1);
  float max_extent = mh_scene_get_max_extent(scene);
  float centre_distance =
      mh_hypot(projection.x - scene->extent_x / 2, projection.y - scene->extent_y / 2);
  float max_distance =
      mh_hypot(mh_max(centre_distance, 0.3F * max_extent),
               (projection.z - scene->colour_ramp_range.min) * projection.exaggeration);
  float distance = 0.002F * max_extent;
  while (distance < max_distance &&
         projection.z + distance * projection.forward.up / projection.exaggeration >
             mh_max(mh_grid_sample_at_world(scene->surface.heights,
                                            projection.x + distance * projection.forward.east,
                                            projection.y + distance * projection.forward.south),
                    scene->surface.sea_level))
    distance *= 1.02F;
  return distance;
}

MhViewpoint
mh_move_viewpoint(const MhViewpoint *viewpoint, const MhScene *scene, MhCameraMove move) {
  MhViewpoint resolved = mh_viewpoint_resolve(viewpoint, scene);
  MhDirection heading = mh_direction_from_angles(resolved.camera_azimuth, 0);
  MhDirection forward = mh_direction_from_angles(resolved.camera_azimuth, -resolved.camera_pitch);
  double max_distance = MAX_MAP_DISTANCE * mh_scene_get_max_extent(scene);
  resolved.camera_x +=
      move.forward * forward.east + move.level_forward * heading.east - move.right * heading.south;
  resolved.camera_y +=
      move.forward * forward.south + move.level_forward * heading.south + move.right * heading.east;
  resolved.camera_x = CLAMP(resolved.camera_x, -max_distance, scene->extent_x + max_distance);
  resolved.camera_y = CLAMP(resolved.camera_y, -max_distance, scene->extent_y + max_distance);
  resolved.camera_height =
      fmin(resolved.camera_height + (move.forward * forward.up + move.up) / resolved.exaggeration,
           scene->height_range.max + max_distance / fmax(resolved.exaggeration, 1));
  resolved = mh_viewpoint_resolve(&resolved, scene);
  resolved.exaggeration = viewpoint->exaggeration;
  return resolved;
}

MhViewpoint
mh_orbit_viewpoint(const MhViewpoint *viewpoint, const MhScene *scene, double distance,
                   double azimuth_delta, double pitch_delta) {
  const MhSetting *pitch_setting = mh_settings_find(mh_viewpoint_settings, "camera_tilt");
  MhViewpoint resolved = mh_viewpoint_resolve(viewpoint, scene);
  MhDirection old_forward =
      mh_direction_from_angles(resolved.camera_azimuth, -resolved.camera_pitch);
  resolved.camera_azimuth = fmod(fmod(resolved.camera_azimuth + azimuth_delta, 360) + 360, 360);
  resolved.camera_pitch =
      CLAMP(resolved.camera_pitch + pitch_delta, pitch_setting->min, pitch_setting->max);
  MhDirection new_forward =
      mh_direction_from_angles(resolved.camera_azimuth, -resolved.camera_pitch);
  resolved.camera_x += distance * (old_forward.east - new_forward.east);
  resolved.camera_y += distance * (old_forward.south - new_forward.south);
  resolved.camera_height += distance * (old_forward.up - new_forward.up) / resolved.exaggeration;
  resolved.exaggeration = viewpoint->exaggeration;
  return mh_move_viewpoint(&resolved, scene, (MhCameraMove){});
}

#include "project/raster-io.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/container/json.h"
#include "formats/heightmap/raw-writer.h"
#include "terrain/generate/generator.h"
#include "terrain/model/limits.h"

#include <string.h>

static const char BASE_DEM_MEMBER[] = "elevation.r32";
static const char LAND_MASK_MEMBER[] = "dry.s8";
static const char TERRAIN_TAG_MEMBER[] = "land.json";
static const char HEIGHTS_MEMBER[] = "heights.r32";
static const char LAKES_MEMBER[] = "lakes.r32";
static const char RIVERS_MEMBER[] = "rivers.r32";
static const char LEVEL_HEIGHTS_MEMBER[] = "phase.r32";

void
mh_grid_write_member(GHashTable *members, const char *name, const MhGrid *grid) {
  if (grid)
    g_hash_table_insert(members, g_strdup(name), mh_encode_r32(grid));
}

static bool
are_samples_in_range(const float *samples, size_t count) {
  int is_valid = true; /* An int, so that the loop vectorises. */
  for (size_t i = 0; i < count; i++)
    is_valid &= fabsf(samples[i]) <= MH_UNBOUNDED;
  return is_valid;
}

MhGrid *
mh_grid_read_member(GHashTable *members, const char *name, MhGridGeometry geometry,
                    GError **error) {
  GBytes *bytes = g_hash_table_lookup(members, name);
  size_t count = mh_grid_geometry_count_samples(&geometry);
  if (!bytes) {
    mh_set_failure(error, _("%s is missing from the project"), name);
    return nullptr;
  }
  const float *samples = g_bytes_get_data(bytes, nullptr);
  if (g_bytes_get_size(bytes) != count * sizeof(float) || !are_samples_in_range(samples, count)) {
    mh_set_failure(error, _("%s in the project is damaged"), name);
    return nullptr;
  }
  MhGrid *grid = mh_grid_new(geometry);
  memcpy(grid->samples, samples, count * sizeof(float));
  g_hash_table_remove(members, name); /* So that at most one raster is in memory twice. */
  return grid;
}

bool
mh_grid_read_optional_member(GHashTable *members, const char *name, MhGridGeometry geometry,
                             MhGrid **grid, GError **error) {
  if (!g_hash_table_contains(members, name))
    return true;
  *grid = mh_grid_read_member(members, name, geometry, error);
  return *grid != nullptr;
}

/* One byte per sample suffices, because only the sign matters after resampling. */
static void
write_land_mask(GHashTable *members, const MhGrid *land_mask) {
  size_t count = mh_grid_geometry_count_samples(&land_mask->geometry);
  gint8 *bytes = g_malloc(count);
  for (size_t i = 0; i < count; i++)
    bytes[i] = (gint8)lroundf(land_mask->samples[i] * MH_LAND_MASK_STEPS);
  g_hash_table_insert(members, g_strdup(LAND_MASK_MEMBER), g_bytes_new_take(bytes, count));
}

static bool
read_land_mask(GHashTable *members, MhBaseDem *base_dem, GError **error) {
  GBytes *member = g_hash_table_lookup(members, LAND_MASK_MEMBER);
  size_t count = 0;
  const gint8 *bytes = member ? g_bytes_get_data(member, &count) : nullptr;
  if (member && count != mh_grid_geometry_count_samples(&base_dem->heights->geometry)) {
    mh_set_failure(error, _("%s in the project is damaged"), LAND_MASK_MEMBER);
    return false;
  }
  base_dem->land_mask = member ? mh_grid_new(base_dem->heights->geometry) : nullptr;
  for (size_t i = 0; i < count; i++)
    base_dem->land_mask->samples[i] = (float)bytes[i] / MH_LAND_MASK_STEPS;
  return true;
}

void
mh_base_dem_write_members(JsonObject *root, GHashTable *members, const MhBaseDem *base_dem) {
  if (!base_dem)
    return;
  const MhGridGeometry *geometry = &base_dem->heights->geometry;
  JsonObject *object = json_object_new();
  g_autofree char *sources = g_strjoinv("/", base_dem->source_names);
  json_object_set_string_member(object, "source", sources);
  json_object_set_array_member(
      object, "samples",
      mh_json_new_numbers((double[]){geometry->column_count, geometry->row_count}, 2));
  json_object_set_string_member(object, "crs", base_dem->crs);
  json_object_set_array_member(object, "transform", mh_json_new_numbers(base_dem->geotransform, 6));
  if (!isnan(base_dem->latitudes[0] + base_dem->latitudes[1]))
    json_object_set_array_member(object, "latitude", mh_json_new_numbers(base_dem->latitudes, 2));
  JsonObject *scale = json_object_new();
  mh_json_write_settings(scale, mh_dem_scale_settings, &base_dem->scale);
  json_object_set_object_member(object, "scale", scale);
  json_object_set_object_member(root, "elevation", object);
  mh_grid_write_member(members, BASE_DEM_MEMBER, base_dem->heights);
  if (base_dem->land_mask)
    write_land_mask(members, base_dem->land_mask);
}

bool
mh_base_dem_read_members(JsonObject *root, GHashTable *members, MhTerrainSpec *spec,
                         GError **error) {
  if (!json_object_has_member(root, "elevation"))
    return true;
  JsonObject *object = mh_json_get_object(json_object_get_member(root, "elevation"));
  const char *source =
      object ? mh_json_get_string(json_object_get_member(object, "source")) : nullptr;
  double samples[2];
  double transform[6];
  if (!source || !*source ||
      !mh_json_get_numbers(json_object_get_member(object, "transform"), 6, transform) ||
      !mh_json_get_numbers(json_object_get_member(object, "samples"), 2, samples) ||
      MIN(samples[0], samples[1]) < 2 || MAX(samples[0], samples[1]) > MH_MAX_RESOLUTION) {
    mh_set_failure(error, _("%s in the project is damaged"), "elevation");
    return false;
  }
  /* The DEM covers the map, so editing the extent stretches it. */
  MhGridGeometry geometry = {(int)samples[0], (int)samples[1],
                             mh_terrain_spec_get_max_extent(spec) /
                                 (floor(MAX(samples[0], samples[1])) - 1)};
  MhGrid *heights = mh_grid_read_member(members, BASE_DEM_MEMBER, geometry, error);
  if (!heights)
    return false;
  MhBaseDem *base_dem = spec->base_dem = mh_base_dem_new(heights);
  base_dem->source_names = g_strsplit(source, "/", 0);
  base_dem->crs = g_strdup(mh_json_get_string(json_object_get_member(object, "crs")));
  memcpy(base_dem->geotransform, transform, sizeof transform);
  double latitudes[2];
  if (mh_json_get_numbers(json_object_get_member(object, "latitude"), 2, latitudes) &&
      fmax(fabs(latitudes[0]), fabs(latitudes[1])) <= 90)
    memcpy(base_dem->latitudes, latitudes, sizeof latitudes);
  JsonObject *scale = mh_json_get_object(json_object_get_member(object, "scale"));
  return read_land_mask(members, base_dem, error) &&
         (!scale || mh_json_read_settings(scale, mh_dem_scale_settings, &base_dem->scale,
                                          (const char *[]){nullptr}, error));
}

void
mh_terrain_write_members(GHashTable *members, GBytes *json, const MhTerrain *terrain) {
  g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, json);
  g_autoptr(JsonObject) tag = json_object_new();
  json_object_set_string_member(tag, "recipe", hash);
  json_object_set_int_member(tag, "generator", terrain->generator_version);
  g_hash_table_insert(members, g_strdup(TERRAIN_TAG_MEMBER), mh_json_serialise(tag));
  mh_grid_write_member(members, HEIGHTS_MEMBER, terrain->surface.heights);
  mh_grid_write_member(members, LAKES_MEMBER, terrain->surface.lake_levels);
  mh_grid_write_member(members, RIVERS_MEMBER, terrain->surface.river_coverage);
  mh_grid_write_member(members, LEVEL_HEIGHTS_MEMBER, terrain->level_heights);
}

bool
mh_terrain_read_members(GHashTable *members, GBytes *json, const MhTerrainSpec *spec,
                        MhTerrain **terrain, GError **error) {
  if (!g_hash_table_contains(members, TERRAIN_TAG_MEMBER))
    return true;
  g_autoptr(JsonObject) tag =
      mh_json_parse(g_hash_table_lookup(members, TERRAIN_TAG_MEMBER), nullptr);
  double generator_version = 0;
  if (!tag || !mh_json_get_number(json_object_get_member(tag, "generator"), &generator_version) ||
      fabs(generator_version) > G_MAXINT) {
    mh_set_failure(error, _("%s in the project is damaged"), TERRAIN_TAG_MEMBER);
    return false;
  }
  g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, json);
  if (g_strcmp0(hash, mh_json_get_string(json_object_get_member(tag, "recipe"))) != 0)
    return true;

  int level = 0;
  MhGridGeometry geometry =
      mh_grid_geometry_from_extent(spec->extent_x, spec->extent_y, spec->resolution);
  g_autoptr(MhGrid) level_heights = mh_grid_read_member(
      members, LEVEL_HEIGHTS_MEMBER, mh_get_final_level_geometry(spec, &level), error);
  g_auto(MhSurface) surface = {
      .heights =
          level_heights ? mh_grid_read_member(members, HEIGHTS_MEMBER, geometry, error) : nullptr};
  if (!surface.heights ||
      !mh_grid_read_optional_member(members, LAKES_MEMBER, geometry, &surface.lake_levels, error) ||
      !mh_grid_read_optional_member(members, RIVERS_MEMBER, geometry, &surface.river_coverage,
                                    error))
    return false;
  *terrain = mh_terrain_new(spec, (int)generator_version, &surface, level, level_heights);
  return true;
}

/* Small DEMs with known heights, and assertions on them. */
#pragma once

#include "dem/dataset.h"

/* Files that are easy to misread, with their correct results in expected.tsv. */
#define INPUT_DIRECTORY SOURCE_DIR "/tests/dem/inputs/"

/* 120 by 90 cells of 30 m in UTM, from its north-west corner. */
extern const MhGridGeometry UTM;

/* Asymmetric, so that any flip or rotation is detected. */
float compute_ramp_height(int column, int row);

/* `paths` is separated by | characters. `scale` may be nullptr. */
MhDem *open_dem(const char *paths, const MhDemScale *scale);
MhStatistics compute_statistics(const char *paths);

/* These import the default region. */
MhTerrainSpec *import_scaled_dem(const char *paths, const MhDemScale *scale);
MhTerrainSpec *import_dem(const char *paths);

/* Asserts that the files hold compute_ramp_height() on the cells of UTM. */
void assert_imports_ramp(const char *paths, const MhDemScale *scale, float tolerance);

/* Asserts that reading fails with a message that starts with the first path and has this cause. */
void assert_read_fails(const char *paths, const char *cause);

/* The scale of a heightmap of compute_ramp_height() whose white is `max_height` metres. */
MhDemScale make_ramp_scale(double max_height);

/* Asserts that `molehill-cli import ARGUMENTS o.molehill` succeeds and prints `message`. */
void assert_import_reports(const char *arguments, const char *message);

/* Asserts that `molehill-cli ARGUMENTS` exits with 1 and prints `message`. */
void assert_command_fails(const char *arguments, const char *message);

/* Runs Python with numpy as np, osgeo's gdal, compute_ramp_height() as the array z, and
 * save_tiff(name, array, type), which georeferences an array as UTM. */
void run_python(const char *code);

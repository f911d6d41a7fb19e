/* The limits that docs/projects.md states. */
#pragma once

/* Samples along the longer side. */
constexpr int MH_MIN_RESOLUTION = 33;
constexpr int MH_MAX_RESOLUTION = 8193;
constexpr int MH_MAX_EXPORT_RESOLUTION = 16385;

/* In m. Coordinates of marks and heights are limited in magnitude. */
constexpr int MH_MIN_EXTENT = 1;
constexpr int MH_MAX_EXTENT = 50000000;
constexpr int MH_MAX_COORDINATE = 2 * MH_MAX_EXTENT;
constexpr int MH_MAX_HEIGHT = 100000;
constexpr double MH_MIN_MARK_RADIUS = 0.001;

constexpr int MH_MAX_MARK_COUNT = 10000;
constexpr int MH_MAX_POINT_COUNT = 20000; /* Per mark. */
constexpr int MH_MAX_PRESSURE = 10;

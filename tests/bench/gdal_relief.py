"""Print the seconds of GDAL's hillshade plus colour relief, in memory, on a square .r32 map."""

import math
import pathlib
import sys
import time

import numpy as np
from osgeo import gdal, gdal_array


def main() -> None:
    heights = np.fromfile(sys.argv[1], "<f4")
    size = math.isqrt(heights.size)
    source = gdal_array.OpenArray((heights - heights.min()).astype("u2").reshape(size, size))
    source.SetGeoTransform((0, 1e4 / size, 0, 0, 0, -1e4 / size))
    pathlib.Path("colours.txt").write_text("0 92 144 96\n500 200 184 116\n2000 240 240 244\n")
    min_seconds = math.inf
    for _ in range(7):
        start_time = time.perf_counter()
        gdal.DEMProcessing("", source, "hillshade", format="MEM")
        gdal.DEMProcessing("", source, "color-relief", format="MEM", colorFilename="colours.txt")
        min_seconds = min(min_seconds, time.perf_counter() - start_time)
    print(min_seconds)


if __name__ == "__main__":
    main()

#!/usr/bin/python3
"""Writes data/samples/jacksboro.tif from the Debian package python-matplotlib-data."""
from pathlib import Path

import numpy
from osgeo import gdal

SOURCE_PATH = "/usr/share/matplotlib/mpl-data/sample_data/jacksboro_fault_dem.npz"
OUTPUT_PATH = Path(__file__).parent.parent / "data" / "samples" / "jacksboro.tif"
CREDIT = "Jacksboro Fault, Tennessee. From the sample data of Matplotlib, " \
    "copyright the Matplotlib Development Team; converted to GeoTIFF."


def main() -> None:
    gdal.UseExceptions()
    sample = numpy.load(SOURCE_PATH)
    rows, columns = sample["elevation"].shape
    tiff = gdal.GetDriverByName("GTiff").Create(
        str(OUTPUT_PATH), columns, rows, 1, gdal.GDT_Int16, ["COMPRESS=DEFLATE", "PREDICTOR=2"])
    # The sample's "ymin" is its north edge.
    west, north, step_x, step_y = (float(sample[key]) for key in ("xmin", "ymin", "dx", "dy"))
    tiff.SetGeoTransform((west, step_x, 0, north, 0, -step_y))
    tiff.SetProjection("EPSG:4326")
    tiff.SetMetadataItem("TIFFTAG_COPYRIGHT", CREDIT)
    band = tiff.GetRasterBand(1)
    band.SetUnitType("m")
    band.WriteArray(sample["elevation"])


if __name__ == "__main__":
    main()

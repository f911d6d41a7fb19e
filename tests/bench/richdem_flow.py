"""Print the seconds of RichDEM's depression filling and flow accumulation on a square .r32 map."""

import contextlib
import math
import sys
import time

import numpy as np
import richdem


def main() -> None:
    heights = np.fromfile(sys.argv[1], "<f4")
    size = math.isqrt(heights.size)
    min_seconds = math.inf
    for _ in range(5 if size < 2000 else 2):
        dem = richdem.rdarray(heights.reshape(size, size).copy(), no_data=-1e9)
        start_time = time.perf_counter()
        with contextlib.redirect_stdout(sys.stderr):
            richdem.FillDepressions(dem, epsilon=True, in_place=True)
            richdem.FlowAccumulation(dem, "D8")
        min_seconds = min(min_seconds, time.perf_counter() - start_time)
    print(min_seconds)


if __name__ == "__main__":
    main()

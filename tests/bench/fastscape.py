"""Print the seconds that one fastscapelib step takes on a square .r32 map 10 km wide."""

import math
import sys
import time

import fastscapelib_fortran as fastscape
import numpy as np


def main() -> None:
    heights = np.fromfile(sys.argv[1], "<f4").astype(float)
    size = math.isqrt(heights.size)
    fastscape.fastscape_init()
    fastscape.fastscape_set_nx_ny(size, size)
    fastscape.fastscape_setup()
    fastscape.fastscape_set_xl_yl(1e4, 1e4)
    fastscape.fastscape_set_dt(2e5)
    fastscape.fastscape_init_h(heights)
    # Single-direction stream power only: diffusion or sediment would slow the peer.
    fastscape.fastscape_set_erosional_parameters(
        np.full(heights.size, 2e-5), -1, 0.4, 1, np.full(heights.size, -1.0), -1, 0, 0, -2
    )
    fastscape.fastscape_set_u(np.full(heights.size, 1e-3))
    fastscape.fastscape_set_bc(1111)
    min_seconds = math.inf
    for _ in range(5 if size < 2000 else 3):
        start_time = time.perf_counter()
        fastscape.fastscape_execute_step()
        min_seconds = min(min_seconds, time.perf_counter() - start_time)
    print(min_seconds)


if __name__ == "__main__":
    main()

#!/usr/bin/python3
"""Check the layering of src/: the order of directories, file cycles and directory sizes.

A file depends on the headers that it includes, and on the files that define the functions and
variables that it names. x.c, x.h and x-private.h count as one file. Prints TAP.
"""

import graphlib
import re
import sys
from collections import Counter
from pathlib import Path

SOURCE_ROOT = Path(__file__).resolve().parents[2] / "src"
MAX_FILES_PER_DIRECTORY = 20

# A directory may depend only on earlier ones, and of those only on base, raster and the ones
# whose names start as listed. "" allows all of them.
LAYERS: dict[str, list[str]] = {
    "base": [],
    "raster": [],
    "hydrology": [],
    "terrain/model": ["hydrology"],
    "terrain/mask": ["terrain/model"],
    "terrain/context": ["terrain/model"],
    "terrain/marks": ["terrain/model", "terrain/context"],
    "terrain/climate": ["terrain/"],
    "terrain/edit": ["terrain/"],
    "terrain/landforms": ["terrain/"],
    "terrain/stages": ["hydrology", "terrain/"],
    "terrain/water": ["hydrology", "terrain/"],
    "terrain/exemplar": ["hydrology", "terrain/"],
    "terrain/generate": ["hydrology", "terrain/"],
    "terrain/layers": ["hydrology", "terrain/"],
    "terrain/sculpt": ["hydrology", "terrain/"],
    "settings": ["terrain/model", "terrain/layers"],
    "mesh": ["terrain/model"],
    "render/scene": ["terrain/", "settings"],
    "render/camera": ["terrain/model", "settings", "render/"],
    "render/shading": ["terrain/model", "terrain/climate", "terrain/layers", "settings", "render/"],
    "render/vegetation": ["terrain/model", "terrain/climate", "settings", "render/"],
    "render": ["terrain/model", "settings", "mesh", "render/"],
    "formats/container": [],
    "formats/image": [],
    "formats/source": [],
    "formats/text": ["formats/source"],
    "formats/heightmap": ["formats/container", "formats/source"],
    "formats/gdal": ["formats/source"],
    "formats/model": ["formats/container", "mesh"],
    "formats/atari": ["settings", "mesh"],
    "atari": ["terrain/model", "settings", "render"],
    "dem/repair": [],
    "dem": ["terrain/model", "formats/", "dem/"],
    "project": ["terrain/", "settings", "formats/", "dem"],
    "export/common": ["terrain/", "settings", "mesh", "render", "formats/", "atari", "project"],
    "export/exporters": ["terrain/", "settings", "mesh", "render", "formats/", "atari", "export/"],
    "export": ["settings", "render/scene", "formats/", "project", "export/"],
    "editor": [""],
    "app/common": [""],
    "app/widgets": [""],
    "app/views": [""],
    "app/tools": [""],
    "app/panels": [""],
    "app/dialogs": [""],
    "app/window": [""],
    "app": [""],
    "cli": ["hydrology", "terrain/", "settings", "formats/", "dem", "project", "export"],
}

COMMENT_OR_STRING = re.compile(r'/\*.*?\*/|"(?:\\.|[^"\\\n])*"', re.S)
DEFINITION = re.compile(r"^(mh_\w+)\(|^(?:const )?\w+ [^=(;\n]*?\b(mh_\w+)(?:\[\w*\])? =", re.M)


def get_node(path: str) -> str:
    return re.sub(r"(-private)?\.[ch]$", "", path)


def read_dependencies(sources: dict[str, str]) -> dict[str, set[str]]:
    code = {path: COMMENT_OR_STRING.sub(" ", text) for path, text in sources.items()}
    definitions = {
        function or variable: get_node(path)
        for path, text in code.items()
        if path.endswith(".c")
        for function, variable in DEFINITION.findall(text)
    }
    dependencies: dict[str, set[str]] = {get_node(path): set() for path in sources}
    for path, text in sources.items():
        targets = {get_node(name) for name in re.findall(r'#include "(\S+/\S+)"', text)}
        if path.endswith(".c"):
            targets |= {definitions[name] for name in re.findall(r"\bmh_\w+", code[path])
                        if name in definitions}
        dependencies[get_node(path)] |= targets - {get_node(path)}
    return dependencies


def is_allowed(directory: str, target: str) -> bool:
    order = list(LAYERS)
    if directory == target:
        return directory in LAYERS
    if directory not in LAYERS or target not in order[:order.index(directory)]:
        return False
    return target in ("base", "raster") or target.startswith(tuple(LAYERS[directory]))


def find_layer_errors(dependencies: dict[str, set[str]]) -> list[str]:
    return [
        f"{node} depends on {target}"
        for node, targets in sorted(dependencies.items())
        for target in sorted(targets)
        if not is_allowed(str(Path(node).parent), str(Path(target).parent))
    ]


def find_cycles(dependencies: dict[str, set[str]]) -> list[str]:
    graph = {node: set(targets) for node, targets in dependencies.items()}
    cycles: list[str] = []
    while True:
        try:
            graphlib.TopologicalSorter(graph).prepare()
            return cycles
        except graphlib.CycleError as error:
            cycle = error.args[1][::-1]
            cycles.append(" -> ".join(cycle))
            graph[cycle[0]].discard(cycle[1])


def main() -> int:
    sources = {str(path.relative_to(SOURCE_ROOT)): path.read_text()
               for path in SOURCE_ROOT.rglob("*.[ch]")}
    dependencies = read_dependencies(sources)
    sizes = Counter(str(Path(path).parent) for path in sources if path.endswith(".c"))
    results = {
        "directories-are-ordered": find_layer_errors(dependencies),
        "files-have-no-cycle": find_cycles(dependencies),
        "directories-are-small": [f"{directory} has {size} .c files" for directory, size
                                  in sizes.items() if size > MAX_FILES_PER_DIRECTORY],
        "only-app-includes-gtk": [path for path, text in sources.items()
                                  if re.search(r"#include <(gtk/|adwaita)", text)
                                  and not path.startswith("app/")],
    }
    print(f"1..{len(results)}")
    for number, (name, errors) in enumerate(results.items(), 1):
        print(*(f"# {error}\n" for error in errors), sep="", end="")
        print(f"{'not ok' if errors else 'ok'} {number} /layers/{name}")
    return int(any(results.values()))


if __name__ == "__main__":
    sys.exit(main())

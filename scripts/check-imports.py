#!/usr/bin/env python3
"""List the import circles among the files of src/, and the imports that point down the layout.

A name is followed through re-exports to the file that defines it, so a `mod.rs` that only gathers
names is in no circle. Comments and tests are not read.

Exit status: 0, or 1 if there is either.
"""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A folder may import from those before it.
LAYOUT = [
    *("cancel", "choice", "grid", "engine", "logic", "corpus", "sized"),
    *("run", "io", "picture", "jobs", "cli", "compat"),
]

Name = tuple[str, ...]


def expand(tree: str) -> Iterator[tuple[str, Name]]:
    """The names that a `use` tree brings in, each with its path."""
    while group := re.search(r"([\w:]*)\{([^{}]*)\}", tree):
        members = [group[1] + each.strip() for each in group[2].split(",") if each.strip()]
        tree = tree[: group.start()] + ",".join(members) + tree[group.end() :]
    for member in tree.split(","):
        path, _, alias = member.strip().partition(" as ")
        steps = tuple(path.removesuffix("::self").split("::"))
        if steps[-1] != "*":
            yield alias or steps[-1], steps


class Crate:
    def __init__(self, folder: Path) -> None:
        self.code: dict[Name, str] = {}
        for file in sorted(folder.rglob("*.rs")):
            steps = file.relative_to(folder).with_suffix("").parts
            if "tests" not in steps and steps != ("main",):
                code = re.sub(r"#\[cfg\(test\)\]\nmod \w+ \{.*", "", file.read_text(), flags=re.S)
                module = steps[:-1] if steps[-1] in ("mod", "lib") else steps
                # In a module within the file, `super` is the file itself.
                self.code[module] = re.sub(r"//.*|\(in [\w:]+\)|  use super::[^;]+;", "", code)
        self.uses = {
            module: dict(
                pair for tree in re.findall(r"\buse ([^;\"]+);", code) for pair in expand(tree)
            )
            for module, code in self.code.items()
        }

    def home(self, module: Name, path: Name) -> Name | None:
        """The file that defines what `path` means in `module`, unless another crate does."""
        for position, step in enumerate(path):
            if step in ("crate", "super", "self"):
                module = {"crate": (), "super": module[:-1], "self": module}[step]
            elif (*module, step) in self.code:
                module = (*module, step)
            elif self.uses[module].get(step, (step,))[0] != step:
                return self.home(module, self.uses[module][step] + path[position + 1 :])
            else:
                return module if position > 0 else None
        return module

    def imports(self, module: Name) -> set[Name]:
        code = re.sub(r"\bpub(\([\w :]+\))? use [^;]+;", "", self.code[module])
        rest = re.sub(r"\buse [^;\"]+;", "", code)
        paths = [path for name, path in self.uses[module].items() if re.search(word(name), code)]
        paths += [tuple(path.split("::")) for path in re.findall(r"\w+(?:::\w+)+", rest)]
        homes = (self.home(module, path) for path in paths)
        return {home for home in homes if home and home != module}


def word(name: str) -> str:
    return rf"\b{re.escape(name)}\b"


def reached(graph: dict[Name, set[Name]], start: Name) -> set[Name]:
    seen: set[Name] = set()
    waiting = [start]
    while waiting:
        new = graph[waiting.pop()] - seen
        seen |= new
        waiting += new
    return seen


def problems(crate: Crate) -> Iterator[str]:
    graph = {module: crate.imports(module) for module in crate.code if module}
    for module, homes in graph.items():
        for home in sorted(homes):
            if LAYOUT.index(home[0]) > LAYOUT.index(module[0]):
                yield f"points down: {'/'.join(module)} imports {'/'.join(home)}"
    reach = {module: reached(graph, module) for module in graph}
    circles = {frozenset(each for each in reach[one] if one in reach[each]) for one in graph}
    for circle in sorted(map(sorted, circles)):
        if circle:
            yield "circle:"
            for module in circle:
                within = ("/".join(home) for home in circle if home in graph[module])
                yield f"    {'/'.join(module)} imports {', '.join(within)}"


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path, nargs="?", default=Path("src"))
    found = list(problems(Crate(parser.parse_args().folder)))
    print(*found or ["no circles, and no import points down"], sep="\n")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""List what a library's API has lost, from two of rustdoc's JSON files by one compiler.

The API is taken as a set of facts: each item with its signature, each field and variant, each
trait that a type has, and the full contents of whatever may be matched without `..`. A new version
breaks no program if it keeps every fact. This is stricter than it need be, never laxer.

Exit status: 0, or 1 if a fact is lost.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = Any


class Api:
    def __init__(self, path: Path) -> None:
        self.crate: Json = json.loads(path.read_text())

    def item(self, key: int) -> Json:
        return self.crate["index"][str(key)]

    def spell(self, value: Json) -> Json:
        """A signature without what no caller sees: ids, module paths and argument names."""
        if isinstance(value, list):
            return [self.spell(part) for part in value]
        if not isinstance(value, dict):
            return value
        if "id" in value and "path" in value:
            return [value["path"].rpartition("::")[2], self.spell(value["args"])]
        if "is_c_variadic" in value:
            return self.spell([[kind for _, kind in value["inputs"]], value["output"]])
        return {name: self.spell(part) for name, part in value.items()}

    def facts(self, item: Json, path: str) -> Iterator[str]:
        ((kind, inner),) = item["inner"].items()
        if kind == "use":
            yield from self.facts(self.item(inner["id"]), path)
        elif kind == "module":
            for member in map(self.item, inner["items"]):
                name = member["name"] or member["inner"]["use"]["name"]
                yield from self.facts(member, f"{path}::{name}")
        elif kind in ("struct", "enum", "variant"):
            yield from self.container(item, kind, inner, path)
        elif kind == "trait":
            # A new method may break an implementation, so all of a trait is one fact.
            members = [
                self.facts(member, member["name"]) for member in map(self.item, inner["items"])
            ]
            yield f"{path} is a trait of {sorted(fact for facts in members for fact in facts)}"
        elif kind == "assoc_const":
            yield f"{path} is a constant of {self.spell(inner['type'])}"
        else:
            yield f"{path} is a {kind}: {self.spell(inner)}"

    def container(self, item: Json, kind: str, inner: Json, path: str) -> Iterator[str]:
        yield f"{path} is a {kind} over {self.spell(inner.get('generics'))}"
        keys, has_hidden = inner.get("variants", []), False
        if isinstance(inner.get("kind"), dict):
            ((shape, fields),) = inner["kind"].items()
            keys = fields if shape == "tuple" else fields["fields"]
            has_hidden = None in keys if shape == "tuple" else fields["has_stripped_fields"]
        members = [self.item(key) for key in keys if key is not None]
        if not has_hidden and "non_exhaustive" not in str(item["attrs"]):
            yield f"{path} has exactly {[member['name'] for member in members]}"
        for position, member in enumerate(members):
            yield from self.facts(member, f"{path}::{member['name']}")
            if kind == "enum":
                yield f"{path}::{member['name']} casts and sorts as {position}"
        for block in (self.item(key)["inner"]["impl"] for key in inner.get("impls", [])):
            if block["trait"] is None:
                for member in map(self.item, block["items"]):
                    yield from self.facts(member, f"{path}::{member['name']}")
            elif not block["is_negative"] and block["blanket_impl"] is None:
                yield f"{path}: {self.spell([block['trait'], block['for'], block['generics']])}"

    def all_facts(self) -> set[str]:
        root = self.item(self.crate["root"])
        return set(self.facts(root, root["name"]))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    options = parser.parse_args()
    old = Api(options.old).all_facts()
    lost = sorted(old - Api(options.new).all_facts())
    for fact in lost:
        print(f"lost: {fact}")
    print(f"{len(old) - len(lost)} of {len(old)} facts of the API are kept")
    return int(bool(lost))


if __name__ == "__main__":
    sys.exit(main())

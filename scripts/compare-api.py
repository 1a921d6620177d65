#!/usr/bin/env python3
"""List what a library's API has lost, from two of rustdoc's JSON files by one compiler.

The API is taken as a set of facts: each item with its signature, each field and variant, each
trait that a type has, and the full contents of whatever may be matched without `..`. A new version
must keep every fact. Facts are stated as a caller sees them, so it does not matter which block has
a method, whether a name is deprecated or an alias, or that a type has gained a defaulted parameter.

Exit status: 0, or 1 if a fact is lost.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = Any
# What the parameters in scope stand for, already spelled.
Bindings = dict[str, Json]

# No program can name these on a stable compiler.
UNSTABLE_TRAITS = {"Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"}


def parts(item: Json) -> tuple[str, Json]:
    ((kind, inner),) = item["inner"].items()
    return kind, inner


def defaults(generics: Json) -> dict[str, Json]:
    types = {each["name"]: each["kind"].get("type") for each in generics["params"]}
    return {name: kind["default"] for name, kind in types.items() if kind and kind["default"]}


def arguments(path: Json) -> list[Json]:
    return list((path["args"] or {}).get("angle_bracketed", {}).get("args", []))


class Api:
    def __init__(self, path: Path) -> None:
        crate = json.loads(path.read_text())
        self.index: dict[int, Json] = {int(key): item for key, item in crate["index"].items()}
        root = self.index[crate["root"]]
        self.exports = dict(self.walk(root, root["name"]))
        self.names = {item["id"]: item["name"] for item in self.exports.values()}

    def walk(self, item: Json, path: str) -> Iterator[tuple[str, Json]]:
        """Each public path, and the item that it leads to through re-exports and aliases."""
        kind, inner = parts(item)
        if kind == "use":
            yield from self.walk(self.index[inner["id"]], path)
        elif kind == "module":
            for member in (self.index[key] for key in inner["items"]):
                use = member["inner"].get("use", {})
                name = "" if use.get("is_glob") else f"::{member['name'] or use['name']}"
                yield from self.walk(member, path + name)
        elif target := self.renamed_to(item):
            yield from self.walk(target, path)
        else:
            yield path, item

    def renamed_to(self, item: Json) -> Json:
        """The type that an alias only gives another name, if it does."""
        target = item["inner"].get("type_alias", {}).get("type", {}).get("resolved_path")
        if target and all("lifetime" in argument for argument in arguments(target)):
            return self.index.get(target["id"])
        return None

    def take_names_from(self, new: "Api") -> None:
        for path in self.exports.keys() & new.exports.keys():
            self.names[self.exports[path]["id"]] = new.exports[path]["name"]

    def spell(self, value: Json, bound: Bindings) -> Json:
        """A signature without what no caller sees: ids, module paths and argument names."""
        if isinstance(value, list):
            return [self.spell(part, bound) for part in value]
        if not isinstance(value, dict):
            return value
        if value.get("generic") in bound:
            return bound[value["generic"]]
        if "use" in value:
            return [each for each in value["use"] if each.get("param") not in bound]
        if "resolved_path" in value:
            return self.spell(value["resolved_path"], bound)
        if "id" in value and "path" in value:
            return self.spell_path(value, bound)
        if "qualified_path" in value and (known := self.associated(value["qualified_path"], bound)):
            return known
        if "is_c_variadic" in value:
            return self.spell([[kind for _, kind in value["inputs"]], value["output"]], bound)
        if "where_predicates" in value:
            free = [each for each in value["params"] if each["name"] not in bound]
            clauses = [
                clause
                for clause in value["where_predicates"]
                if clause.get("bound_predicate", {}).get("type", {}).get("generic") not in bound
            ]
            return self.spell([free, clauses], bound)
        return {name: self.spell(part, bound) for name, part in value.items()}

    def spell_path(self, path: Json, bound: Bindings) -> Json:
        item = self.index.get(path["id"])
        item = item and (self.renamed_to(item) or item)
        name = self.names.get(item and item["id"], path["path"].rpartition("::")[2])
        given = [self.spell(each, bound) for each in arguments(path) if each != {"lifetime": "'_"}]
        for default in reversed([*self.bind_defaults(item).values()] if item else []):
            if given[-1:] == [{"type": default}]:
                given.pop()
        rest = path["args"] or {}
        rest = rest.get("angle_bracketed", {}).get("constraints", rest) or None
        return [name, given, self.spell(rest, bound)] if given or rest else name

    def associated(self, path: Json, bound: Bindings) -> Json:
        """What `P::Name` is, if `P` is bound to a type of this crate."""
        owner = self.spell(path["self_type"], bound)
        for item in self.exports.values():
            if self.names[item["id"]] == owner:
                for key in parts(item)[1].get("impls", []):
                    for member in self.members(self.index[key]["inner"]["impl"]):
                        if member["name"] == path["name"] and "assoc_type" in member["inner"]:
                            return self.spell(member["inner"]["assoc_type"]["type"], {})
        return None

    def members(self, block: Json) -> list[Json]:
        return [self.index[key] for key in block["items"] if key in self.index]

    def bind_defaults(self, item: Json) -> Bindings:
        generics = parts(item)[1].get("generics", {"params": []})
        return {name: self.spell(kind, {}) for name, kind in defaults(generics).items()}

    def bind_block(self, block: Json) -> Bindings:
        """The parameters of an `impl` block, when its type is written without arguments."""
        path = block["for"].get("resolved_path")
        bound = {}
        if path and path["id"] in self.index:
            usual = self.bind_defaults(self.index[path["id"]]).values()
            for argument, default in zip(reversed(arguments(path)), reversed(usual), strict=False):
                if name := argument.get("type", {}).get("generic"):
                    bound[name] = default
        return bound | {"Self": self.spell(block["for"], bound)}

    def facts(self, item: Json, path: str, bound: Bindings) -> Iterator[str]:
        kind, inner = parts(item)
        if kind in ("struct", "enum", "variant"):
            yield from self.container(item, path, bound | self.bind_defaults(item))
        elif kind == "trait":
            members = self.members(inner)
            required = [each["name"] for each in members if not parts(each)[1].get("has_body")]
            bounds = self.spell([inner["generics"], inner["bounds"]], bound)
            yield f"{path} is a trait over {bounds} that requires {sorted(required)}"
            for member in members:
                yield from self.facts(member, f"{path}::{member['name']}", bound)
            yield from self.blocks(inner["implementations"], path)
        elif kind == "function":
            signature = self.spell([inner["generics"], inner["sig"]], bound)
            yield f"{path} is a function: {signature}, unsafe: {inner['header']['is_unsafe']}"
            if inner["header"]["is_const"]:
                yield f"{path} is const"
        elif kind in ("constant", "assoc_const"):
            yield f"{path} is a constant of {self.spell(inner['type'], bound)}"
        else:
            yield f"{path} is a {kind}: {self.spell(inner, bound)}"

    def container(self, item: Json, path: str, bound: Bindings) -> Iterator[str]:
        kind, inner = parts(item)
        yield f"{path} is a {kind} over {self.spell(inner.get('generics'), bound)}"
        keys, has_hidden = inner.get("variants", []), False
        if isinstance(inner.get("kind"), dict):
            ((shape, fields),) = inner["kind"].items()
            keys = fields if shape == "tuple" else fields["fields"]
            has_hidden = None in keys if shape == "tuple" else fields["has_stripped_fields"]
        members = [self.index[key] for key in keys if key is not None]
        if not has_hidden and "non_exhaustive" not in str(item["attrs"]):
            yield f"{path} has exactly {[member['name'] for member in members]}"
        for position, member in enumerate(members):
            yield from self.facts(member, f"{path}::{member['name']}", bound)
            if kind == "enum":
                yield f"{path}::{member['name']} casts and sorts as {position}"
        yield from self.blocks(inner.get("impls", []), path)

    def blocks(self, keys: list[int], path: str) -> Iterator[str]:
        for block in (self.index[key]["inner"]["impl"] for key in keys):
            if block["is_negative"] or block["blanket_impl"]:
                continue
            bound, members = self.bind_block(block), self.members(block)
            owner = f"{path} as {bound['Self']}"
            if block["trait"]:
                if block["trait"]["path"] in UNSTABLE_TRAITS:
                    continue
                owner += f" has {self.spell([block['trait'], block['generics']], bound)}"
                yield owner
                members = [member for member in members if "assoc_type" in member["inner"]]
            for member in members:
                yield from self.facts(member, f"{owner}::{member['name']}", bound)

    def all_facts(self) -> set[str]:
        return {fact for path, item in self.exports.items() for fact in self.facts(item, path, {})}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    options = parser.parse_args()
    old, new = Api(options.old), Api(options.new)
    old.take_names_from(new)
    facts = old.all_facts()
    lost = sorted(facts - new.all_facts())
    for fact in lost:
        print(f"lost: {fact}")
    print(f"{len(facts) - len(lost)} of {len(facts)} facts of the API are kept")
    return int(bool(lost) or not facts)


if __name__ == "__main__":
    sys.exit(main())

"""Results that a notebook shows as pictures."""

import json
from os import PathLike
from pathlib import Path
from typing import Any


class Picture(str):
    """The text of an SVG document or of an HTML page."""

    __slots__ = ()

    def save(self, path: str | PathLike[str]) -> None:
        """Writes it to a file, whose name should end in .svg or .html to match."""
        ending = Path(path).suffix.lower()
        if ending in (".svg", ".html", ".htm") and (ending == ".svg") != self._is_svg():
            own = ".svg" if self._is_svg() else ".html"
            raise ValueError(f"this picture needs a name that ends in {own}")
        Path(path).write_bytes(self.encode())

    def _is_svg(self) -> bool:
        return self.startswith("<svg")

    def _repr_svg_(self) -> str | None:
        return str(self) if self._is_svg() else None

    def _repr_html_(self) -> str | None:
        return None if self._is_svg() else str(self)


class Report(dict[str, Any]):
    """The object that the command writes with --json. `page` is the same for people."""

    def __init__(self, as_json: str, page: str, summary: str | None = None) -> None:
        super().__init__(json.loads(as_json))
        self.page = Picture(page)
        self._summary = summary

    def __str__(self) -> str:
        return self._summary or repr(self)

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the page."""
        self.page.save(path)

    def _repr_html_(self) -> str:
        return str(self.page)

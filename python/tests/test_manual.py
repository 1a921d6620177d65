"""The Python examples of the manual. `cargo test` runs those for the shell."""

import doctest
import re
import shutil

import pytest
from conftest import ROOT


@pytest.mark.parametrize("name", ["python", "data-sets", "data-frames", "audit", "pictures"])
def test_the_examples_do_what_they_show(name):
    page = f"docs/{name}.md"
    shutil.copytree(ROOT / "datasets", "datasets")
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    results = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert results.attempted > 5 and results.failed == 0


@pytest.mark.parametrize("page", ["README.md", "python/README.md"])
def test_the_first_example_runs(page):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert "assert" in example
    exec(example)

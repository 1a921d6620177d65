"""audit, draw, hint and bench, against the command."""

import json
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import ninefold

COMMAND = [sys.executable, "-m", "ninefold"]
PUZZLES, SOLUTIONS = map(ninefold.convert, ninefold.generate(6, seed=5, with_solution=True))


def command(*words):
    return subprocess.run([*COMMAND, *words], capture_output=True, encoding="utf-8").stdout


@pytest.fixture
def frame(tmp_path):
    rows = {
        "name": list("abcdefgh"),
        "puzzle": [*PUZZLES, PUZZLES[0][::-1], "12"],
        "solution": [SOLUTIONS[1], *SOLUTIONS[1:], SOLUTIONS[0][::-1], SOLUTIONS[0]],
        "level": ["easy", "hard"] * 4,
    }
    pd.DataFrame(rows).to_csv(tmp_path / "a.csv", index=False)
    return pd.DataFrame(rows)


def test_the_audit_of_a_file_is_the_commands(frame, tmp_path):
    path, clean = tmp_path / "a.csv", tmp_path / "clean.csv"
    report = ninefold.audit(path, id="name", label="level", clean=clean)
    words = ["audit", str(path), "--id", "name", "--label", "level"]
    assert report == json.loads(command(*words, "--json"))
    assert (str(report), report._repr_html_()) == (command(*words), command(*words, "--html"))
    assert pd.read_csv(clean)["name"].tolist() == list("bcdef")
    assert ninefold.audit([str(clean)])["is_sound"]
    assert ninefold.audit(clean, against=PUZZLES[:3])["counts"]["leak"] == 2
    with pytest.raises(ValueError, match="replace an input"):
        ninefold.audit(clean, clean=clean)


def test_the_audit_of_columns_names_rows_by_their_indices(frame, tmp_path):
    report = ninefold.audit(frame.puzzle, answers=frame.solution, id=frame.name, label=frame.level)
    found = [(it["kind"], it["index"], it["id"]) for it in report["findings"]]
    assert found == [("wrong-answer", 0, "a"), ("isomorph", 6, "g"), ("malformed", 7, "h")]
    of_file = ninefold.audit(tmp_path / "a.csv", label="level")
    assert report["labels"]["groups"] == of_file["labels"]["groups"]
    assert pickle.loads(pickle.dumps(report)).page == report.page
    small = ninefold.audit(ninefold.generate(40_000, size=4), sample="all")
    assert (small["records"], small["sound"], small["sizes"]) == (40_000, 2, {"4x4": 40_000})
    with pytest.raises(ValueError, match="label must have"):
        ninefold.audit(PUZZLES, label=["easy"])


def test_pictures_are_the_commands_and_show_in_notebooks(tmp_path):
    one = ninefold.draw(PUZZLES[0], SOLUTIONS[1])
    assert one._repr_svg_() == command("draw", PUZZLES[0], "--answers", SOLUTIONS[1])
    many = ninefold.draw(ninefold.generate(6, seed=5), solutions=True, per_page=4)
    assert many._repr_html_() == command("draw", *PUZZLES, "--solutions", "--per-page", "4")
    assert ninefold.explain(PUZZLES[0], html=True) == command("explain", "--html", PUZZLES[0])
    assert "&lt;i&gt;" in ninefold.draw(ninefold.generate(2, size=6), caption=["<i>", 2])
    one.save(tmp_path / "one.svg")
    assert (tmp_path / "one.svg").read_text() == one
    with pytest.raises(ValueError, match="html"):
        many.save(tmp_path / "many.svg")


def test_a_hint_is_the_commands():
    for board in [PUZZLES[0], SOLUTIONS[0], SOLUTIONS[1]]:
        expected = json.loads(command("hint", "--json", PUZZLES[0], board))
        assert ninefold.hint(PUZZLES[0], board).items() <= expected.items()
    hints = ninefold.hint(PUZZLES[:2], [SOLUTIONS[0], "12"], errors="mark")
    assert [it["status"] for it in hints] == ["solved", "malformed"]


def test_techniques_and_groups_are_spelled_as_in_the_command():
    made = ninefold.generate(technique="xy-wing")
    assert ninefold.convert(made) == command("generate", "--technique", "xy-wing").split()
    rated = ninefold.rate(made[0], fields="se_technique,automorphisms")
    assert rated == {"se_technique": "xy-wing", "automorphisms": 1}
    labels = np.array(["hard", "easy", "medium"] * 2)
    table = ninefold.verify(PUZZLES, [SOLUTIONS[0]] * 6, group_by=labels, by_difficulty=True)
    assert table["group"].tolist() == ["easy", "medium", "hard"]
    assert table["correct"].tolist() == [0, 0, 1]


def test_a_rival_is_graded(tmp_path):
    (tmp_path / "one.txt").write_text(PUZZLES[0])
    report = ninefold.bench(tmp_path / "one.txt", rival="cat", runs=1)
    assert not report["is_right"] and report["solvers"][1]["traps"]["failed"] == 11
    assert "<svg" in report._repr_html_()
    with pytest.raises(ValueError, match="missing"):
        ninefold.bench("missing.txt", rival="cat")


def test_clean_does_not_replace_a_file_of_against(tmp_path):
    own, other = tmp_path / "own.txt", tmp_path / "other.txt"
    own.write_text("." * 81)
    other.write_text("1" + "." * 80)
    with pytest.raises(ValueError, match="would replace an input"):
        ninefold.audit(own, against=other, clean=other)
    assert other.read_text() == "1" + "." * 80

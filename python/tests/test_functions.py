"""Each function gives what the command does."""

import json

import numpy as np
import pyarrow as pa
import pytest
from conftest import CLASH, ROOT, TWO_WAYS, command, on_lines, texts

import ninefold

SOUND = (ROOT / "datasets/typical.txt").read_text().split()[:150]
MIXED = [*SOUND, CLASH, TWO_WAYS]


def table(lines, *words, status=0):
    rows = [json.loads(row) for row in on_lines(lines, *words, "--table=jsonl", status=status)]
    return {name: [row[name] for row in rows] for name in rows[0]}


def lists(columns):
    return {name: column.tolist() for name, column in columns.items()}


@pytest.mark.parametrize(
    ("options", "words"),
    [({}, []), ({"unique": True}, ["--unique"]), ({"smax": 1}, ["--smax=1"])],
)
def test_check(options, words):
    found = lists(ninefold.check(MIXED, fields=True, **options))
    expected = table(MIXED, "check", *words, status=1)
    assert found == {name: expected[name] for name in ("status", "reason", "code")}
    assert ninefold.check(MIXED, **options).tolist() == expected["status"]


def test_count():
    assert ninefold.count([SOUND[0], CLASH, "." * 81]).tolist() == [1, 0, 2]
    assert (ninefold.count(TWO_WAYS, None), ninefold.count("." * 81, limit=5000)) == (2, 5000)


def test_rate():
    fields = "clues,solutions,minimal,depth,technique,backdoor,se,pearl,diamond,grade,te,guesses"
    found = lists(ninefold.rate(SOUND[:40], fields=fields))
    expected = table(SOUND[:40], "rate", "--fields", fields)
    assert found == {name: expected[name] for name in fields.split(",")}
    capped = ninefold.rate(SOUND[:40], fields=["se"], se_cap=3.0)["se"]
    assert capped.tolist() == [se if se <= 3 else np.inf for se in found["se"]]
    assert ninefold.rate(CLASH) == {
        **{"clues": 2, "solutions": 0, "minimal": False},
        **{"depth": -1, "technique": "", "backdoor": -1},
    }


@pytest.mark.parametrize("ladder", ["basic", "se"])
def test_explain(ladder):
    rows = on_lines(MIXED[-12:], "explain", "--json", "--ladder", ladder, status=1)
    place = ("puzzle", "file", "line")
    expected = [{k: v for k, v in json.loads(row).items() if k not in place} for row in rows]
    assert ninefold.explain(MIXED[-12:], ladder=ladder) == expected
    assert ninefold.explain(CLASH, ladder=ladder) == expected[-2]


@pytest.mark.parametrize(
    ("function", "options", "words"),
    [
        (ninefold.canonical, {}, "canon"),
        (ninefold.expand, {}, "expand"),
        (ninefold.expand, {"backbone": True}, "expand --backbone"),
        (ninefold.minimize, {}, "minimize"),
        (ninefold.minimize, {"seed": 2, "copies": 3}, "minimize --seed=2 --copies=3"),
        (ninefold.shuffle, {"seed": 2, "copies": 3}, "shuffle --seed=2 --copies=3"),
    ],
)
@pytest.mark.parametrize("threads", [1, 3])
def test_new_grids(function, options, words, threads, puzzles):
    given = texts(puzzles[:200])
    assert function(given, **options, threads=threads) == on_lines(given, *words.split())


def test_a_count_past_64_bits_is_a_python_integer():
    counts = ninefold.count(["." * 81, CLASH], None)
    assert (counts.dtype, counts.tolist()) == (object, [6670903752021072936960, 0])
    assert ninefold.count("." * 81, 2**64 + 1) == 2**64 + 1
    assert ninefold.count(["." * 81], 2**63 - 1).dtype == np.int64


def test_shuffled_pairs_stay_pairs(puzzles, solutions):
    new, answers = ninefold.shuffle(puzzles, solutions, copies=2)
    assert new.shape == (1200, 81) and ninefold.verify(new, answers).all()
    assert ninefold.shuffle(puzzles[0], copies=2).tolist() == new[:2].tolist()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"seed": 9}, "--seed=9"),
        ({"clues": (28, 30), "symmetry": "mirror"}, "--clues=28..30 --symmetry=mirror"),
        ({"depth": 2}, "--depth=2"),
        ({"grids": True}, "--grids"),
        ({"se": (2.6, 4.2), "grade": "hard"}, "--se=2.6..4.2 --grade=hard"),
        ({"se": (7.5, 9), "climb": True}, "--se=7.5..9 --climb"),
        ({"pattern": "x." * 40 + "x"}, "--pattern=" + "x." * 40 + "x"),
    ],
)
def test_generate(options, words):
    made = ninefold.generate(40, **options)
    assert texts(made) == command("generate", "-n", 40, *words.split()).split()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"pattern": "x" * 16 + "." * 65}, "it has 16 clues"),
        ({"pattern": "." * 18 + "x" * 63}, "row 1 and row 2 have no clue"),
        ({"clues": (0, 16)}, "fewer than 17 clues"),
        ({"climb": True}, "give se or grade"),
        ({"climb": True, "se": 9, "pattern": "x" * 81}, "pattern cannot go with climb"),
    ],
)
def test_generate_refuses_what_cannot_be_made(options, cause):
    with pytest.raises(ValueError, match=cause):
        ninefold.generate(**options)


def test_neighbours():
    assert texts(ninefold.neighbours(SOUND[:2])) == on_lines(SOUND[:2], "neighbours") != []


@pytest.mark.parametrize("by", ["puzzle", "solution"])
def test_split_and_leaks(by, puzzles):
    parts = ninefold.split(puzzles, [0.8, 0.2], by=by, seed=4)
    words = ["--fractions=.8,.2", "--seed=4", "--by", by, "-o", "a.npy", "-o", "b.npy"]
    on_lines(texts(puzzles), "split", *words)
    assert ninefold.read("b.npy").tolist() == puzzles[parts == 1].tolist()
    kin = ninefold.shuffle(ninefold.minimize(puzzles[[5, 3]]))
    expected = [5, 3] if by == "solution" else [-1, -1]
    assert ninefold.leaks(kin, np.tile(puzzles, (2, 1)), by=by).tolist() == expected


def test_partial_credit_is_what_numpy_counts(puzzles, solutions):
    answers = np.where(np.random.default_rng(0).random(solutions.shape) < 0.01, 5, solutions)
    right, blank = answers == solutions, puzzles == 0
    for options in ({"fields": True}, {"gold": solutions}):
        found = lists(ninefold.verify(puzzles, answers, **options))
        assert found["correct"] == right.all(1).tolist()
        assert found["cells_correct"] == right.sum(1).tolist()
        assert found["blanks_correct"] == (right & blank).sum(1).tolist()
        assert found["blanks"] == blank.sum(1).tolist()
        assert [conflicts == 0 for conflicts in found["conflicts"]] == found["correct"]
    groups = ninefold.verify(puzzles, answers, fields=True, group_by=["b", "a"] * 300)
    assert groups["group"].tolist() == ["a", "b"]
    assert groups["accuracy"][0] == right[1::2].all(1).mean()
    assert groups["cell_accuracy"][1] == right[::2].mean()


def test_replies_and_claims():
    solution = ninefold.solve(SOUND[0])
    replies = ["7", f"It is\n```\n{solution}\n```", None]
    graded = ninefold.verify([SOUND[0]] * 3, replies, extract=True, fields=["code"])
    assert graded["code"].tolist() == ["no-grid", "", "no-grid"]
    chats = [[{"role": "assistant", "content": f"So: {solution}"}], [{"content": "No."}]]
    for given in (chats, pa.array(chats)):
        assert ninefold.verify([SOUND[0]] * 2, given, extract=True).tolist() == [True, False]
    groups = ninefold.verify(SOUND[:3], SOUND[:3], group_by=["a", None, "a"])
    assert (groups["group"].tolist(), groups["puzzles"].tolist()) == (["", "a"], [1, 2])
    claims = ninefold.verify([SOUND[0], CLASH], [None, "none"], accept_unsolvable=True)
    assert claims.tolist() == [False, True]
    assert ninefold.verify(SOUND[0], solution) is True


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ninefold.verify(SOUND[:2], SOUND[:3]), "2 puzzles, but 3 answers"),
        (lambda: ninefold.verify(SOUND[:2], [SOUND[0], "no"]), r"answers\[1\]"),
        (lambda: ninefold.rate(CLASH, fields="hardness"), "is none of clues"),
        (lambda: ninefold.count(CLASH, 0), "limit"),
        (lambda: ninefold.solve(CLASH, threads=0), "threads"),
        (lambda: ninefold.generate(clues=16), "fewer than 17"),
        (lambda: ninefold.split(SOUND, [0.9, 0.2]), "add up to 1"),
    ],
)
def test_a_bad_option_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()

"""The results as a Markdown table."""

import math
from collections.abc import Sequence

from .heat import Heat, Result, Timing


def table(results: Sequence[Result]) -> str:
    header = ["Corpus", "ninefold", *results[0].count.rivals, "Lead", "Lead of `solve`"]
    if results[0].count.baseline:
        header += ["Over baseline", "`solve` over baseline"]
    rows = [header, ["---"] + ["---:"] * (len(header) - 1)]
    for result in results:
        timings = [result.count.ninefold, *result.count.rivals.values()]
        heats = [result.count, result.solve]
        gains = [f"{gain:.2f}x" for heat in heats if (gain := heat.gain())]
        rows.append([result.corpus, *map(_time, timings), *map(_lead, heats), *gains])
    return (
        "".join(f"| {' | '.join(row)} |\n" for row in rows)
        + "\nMicroseconds per puzzle on one thread, counting to 2 solutions. A lead is over the\n"
        "fastest rival that finished; that of `solve` is over rivals that stop at 1 solution.\n"
    )


def _time(timing: Timing | None) -> str:
    if timing is None:
        return "timed out"
    decimals = max(0, 2 - math.floor(math.log10(timing.microseconds or 1)))
    return f"{timing.microseconds:,.{decimals}f}"


def _lead(heat: Heat) -> str:
    lead = heat.lead()
    return f"{lead[0]:.2f}x" if lead else "-"

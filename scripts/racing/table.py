"""The results as a Markdown table."""

import math
from collections.abc import Sequence

from .heat import Heat, Timing


def table(heats: Sequence[Heat]) -> str:
    first = heats[0]
    rows = [
        ["Corpus", "ninefold", *first.rivals, "Lead", *["Over baseline"] * bool(first.baseline)]
    ]
    for heat in heats:
        times = map(_time, [heat.ninefold, *heat.rivals.values()])
        gains = [f"{gain:.2f}x"] if (gain := heat.gain()) else []
        rows.append([heat.corpus, *times, _lead(heat), *gains])
    callers = [
        [heat.corpus, name, _time(own), _lead(heat, own) if own else "-"]
        for heat in heats
        for name, own in heat.callers.items()
    ]
    return (
        _markdown(rows)
        + (_markdown([["Corpus", "Caller", "Time", "Lead"], *callers]) if callers else "")
        + f"Microseconds per puzzle on one thread, counting to {first.limit:,} solutions.\n"
        "A lead is over the fastest rival that finished.\n"
    )


def _markdown(rows: list[list[str]]) -> str:
    header, *body = rows
    rule = ["---"] + ["---:"] * (len(header) - 1)
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, rule, *body]) + "\n"


def _time(timing: Timing | None) -> str:
    if timing is None:
        return "timed out"
    decimals = max(0, 2 - math.floor(math.log10(timing.microseconds or 1)))
    return f"{timing.microseconds:,.{decimals}f}"


def _lead(heat: Heat, caller: Timing | None = None) -> str:
    lead = heat.lead(caller)
    return f"{lead[0]:.2f}x" if lead else "-"

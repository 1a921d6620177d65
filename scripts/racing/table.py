"""The results as a Markdown table."""

import math
from collections.abc import Sequence

from .heat import Heat, Result, Timing


def table(results: Sequence[Result]) -> str:
    header = ["Corpus", "ninefold", *results[0].count.rivals, "Lead", "Lead of `solve`"]
    if results[0].count.baseline:
        header += ["Over baseline", "`solve` over baseline"]
    rows, limit = [header], results[0].count.limit
    for result in results:
        timings = [result.count.ninefold, *result.count.rivals.values()]
        heats = [result.count, result.solve]
        gains = [f"{gain:.2f}x" for heat in heats if (gain := heat.gain())]
        rows.append([result.corpus, *map(_time, timings), *map(_lead, heats), *gains])
    return (
        _markdown(rows)
        + (_markdown(_callers(results)) if results[0].count.callers else "")
        + f"Microseconds per puzzle on one thread, counting to {limit:,} solutions.\n"
        "A lead is over the fastest rival that finished; that of `solve` is over rivals that stop\n"
        "at 1 solution.\n"
    )


def _callers(results: Sequence[Result]) -> list[list[str]]:
    rows = [["Corpus", "Caller", "`count`", "`solve`", "Lead", "Lead of `solve`"]]
    for result in results:
        for name in result.count.callers:
            heats = [(heat, heat.callers[name]) for heat in (result.count, result.solve)]
            leads = [_lead(heat, own) if own else "-" for heat, own in heats]
            rows.append([result.corpus, name, *(_time(own) for _, own in heats), *leads])
    return rows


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

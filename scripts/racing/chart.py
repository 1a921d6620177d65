"""The results as an SVG bar chart."""

from collections.abc import Sequence
from html import escape

from .heat import Heat
from .process import RaceError

WIDTH, LEFT, RIGHT, TOP, ROW, BAR = 760, 140, 170, 84, 32, 20
# Mid-tones, which read on a white page and on a dark one.
INK, BLUE, GREY = "#747d88", "#2f81f7", "#9aa4af"


def chart(results: Sequence[Heat]) -> str:
    """One bar per corpus, for ninefold's lead, crossed by a line at the fastest rival's speed."""
    bars = [(*found, result) for result in results if (found := result.lead())]
    if not bars:
        raise RaceError("no rival finished, so there is no lead to draw")
    bars.sort(key=lambda bar: -bar[0])
    scale = (WIDTH - LEFT - RIGHT) / max(1, bars[0][0])
    bottom = TOP + ROW * len(bars)
    title = "ninefold's speed, as a multiple of the fastest rival's"
    method = f"One thread, counting to {results[0].limit:,} solutions, on shuffled puzzles"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 32}" '
        f'viewBox="0 0 {WIDTH} {bottom + 32}" role="img" fill="{INK}" font-size="14" '
        'font-family="system-ui, Helvetica, Arial, sans-serif">',
        f"<title>{title}</title>",
        _text(12, 28, title, 'font-size="18" font-weight="bold"'),
        _text(12, 50, method),
        _text(WIDTH - 12, TOP - 8, "puzzles/s", 'text-anchor="end" font-size="12"'),
    ]
    for row, (lead, _, result) in enumerate(bars):
        top = TOP + ROW * row
        line = top + BAR - 5
        parts += [
            _text(LEFT - 10, line, result.corpus, 'text-anchor="end"'),
            f'<rect x="{LEFT}" y="{top}" width="{lead * scale:.1f}" height="{BAR}" rx="2" '
            f'fill="{BLUE}"/>',
            _text(LEFT + lead * scale + 8, line, f"{lead:.1f}\u00d7", 'font-weight="bold"'),
            _text(WIDTH - 12, line, _rate(result), 'text-anchor="end"'),
        ]
    rivals = " or ".join(sorted({rival for _, rival, _ in bars}))
    parts += [
        f'<path d="M{LEFT + scale:.1f} {TOP - 6}V{bottom}" stroke="{GREY}" stroke-width="2"/>',
        _text(LEFT + scale - 8, bottom + 18, f"1\u00d7: the fastest rival ({rivals})"),
        "</svg>",
    ]
    return "\n".join(parts) + "\n"


def _rate(result: Heat) -> str:
    per_second = 1e6 / result.ninefold.microseconds
    return f"{float(f'{per_second:.3g}'):,.0f}"


def _text(x: float, y: float, words: str, style: str = "") -> str:
    attributes = f'x="{x:.1f}" y="{y}" {style}'.strip()
    return f"<text {attributes}>{escape(words)}</text>"

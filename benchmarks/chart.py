"""Draws the ratios of `peers` for docs/performance.md."""

import math

_ZERO_X, _PER_DECADE, _BAR = 330, 190, 22


def draw(ratios):
    """An SVG from `{program: {peer: ratio}}`. Bars start at 1x, on a logarithmic scale."""
    parts, y = [], 40
    for program, peers in ratios.items():
        parts.append(f'<text x="12" y="{y + 15}" font-weight="bold">{program}</text>')
        for peer, ratio in peers.items():
            end = _ZERO_X + _PER_DECADE * math.log10(ratio or 1)
            left, right = sorted((end, _ZERO_X))
            colour = "#d9480f" if peer == "emberjudge" else "#868e96"
            label = f"{ratio:.{1 if ratio > 1 else 2}f}x" if ratio else "does not pass"
            parts.append(
                f'<text x="90" y="{y + 15}">{peer}</text>'
                f'<rect x="{left:.0f}" y="{y + 2}" width="{right - left:.0f}" height="17" fill="{colour}"/>'
                f'<text x="{right + 6:.0f}" y="{y + 15}">{label}</text>'
            )
            y += _BAR
        y += _BAR // 2
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="760" height="{y}" font-family="sans-serif" '
        'font-size="13"><rect width="100%" height="100%" fill="white"/>'
        '<text x="12" y="22">Cases per second, as a multiple of cold interpreters (log scale)</text>'
        f'<path d="M{_ZERO_X} 36V{y - 8}" stroke="black"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )

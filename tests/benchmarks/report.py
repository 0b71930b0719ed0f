"""Figures beside their targets, as rows of a Markdown table."""


def heading(title):
    print(f"\n### {title}\n\n| Measure | Figure | Target |\n|---|---|---|", flush=True)


def row(measure, figure, *, least=None, most=None, unit="", note=""):
    """A missed target is printed as missed."""
    target = ""
    if least is not None:
        target = f"{least:,} or more: {'met' if figure >= least else '**missed**'}"
    elif most is not None:
        target = f"{most:,} or less: {'met' if figure <= most else '**missed**'}"
    digits = 2 if figure < 10 and isinstance(figure, float) else 0
    shown = " ".join(filter(None, (f"{figure:,.{digits}f}", unit, note and f"({note})")))
    print(f"| {measure} | {shown} | {target} |", flush=True)

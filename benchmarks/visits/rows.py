"""A row of the printed table."""

from dataclasses import dataclass

HEADING = ("set-up", "measure", "figure", "baseline", "ratio", "target", "notes")


def _number(value):
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


@dataclass
class Row:
    measure: str
    figure: float
    unit: str
    baseline: float | None = None
    baseline_is: str = ""
    target: str = ""
    notes: str = ""

    def cells(self):
        baseline = ratio = ""
        if self.baseline is not None:
            baseline = f"{_number(self.baseline)} {self.unit}, {self.baseline_is}"
            ratio = _number(self.figure / self.baseline)
        figure = f"{_number(self.figure)} {self.unit}".strip()
        return [self.measure, figure, baseline, ratio, self.target, self.notes]


def errors_row(measure, site):
    kinds = ", ".join(f"{count} × {kind}" for kind, count in site.errors.items())
    return Row(f"{measure}: errors", site.errors.total(), "", target="none", notes=kinds)

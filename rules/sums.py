"""Sums that remember their steps, so that a result can show its working."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Step:
    """One term of a sum, worth `value` × `factor`.

    A bare number has no name. `absent` marks a stat that the sheet lacks, counted as 0.
    """

    name: str
    value: int
    factor: int = 1
    absent: bool = False


@dataclass(frozen=True, slots=True)
class Sum:
    """Steps to be added up."""

    steps: tuple[Step, ...] = ()
    total: int = field(init=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "total", sum([step.value * step.factor for step in self.steps]))

    def plus(self, name: str, value: int) -> "Sum":
        """Add an adjustment. One of zero is left out of the working."""
        if not value:
            return self
        return Sum((*self.steps, Step(name, abs(value), 1 if value > 0 else -1)))

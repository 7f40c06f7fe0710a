"""How far a run of frames has come, and how long the rest will take."""

from dataclasses import dataclass, field
from statistics import fmean

_RECENT_FRAMES = 10


@dataclass
class Progress:
    total: int
    skipped: int = 0
    durations: list[float] = field(default_factory=list[float])

    @property
    def done(self) -> int:
        return self.skipped + len(self.durations)

    @property
    def seconds_left(self) -> float:
        # The first frame also compiles the shaders, so it counts only until there is a second.
        typical = self.durations[1:][-_RECENT_FRAMES:] or self.durations
        return fmean(typical) * (self.total - self.done)

    def advance(self, seconds: float) -> str:
        """Count one more frame, which took `seconds`, and say where the run stands."""
        self.durations.append(seconds)
        report = f"{self.done} of {self.total} in {duration_text(seconds)}"
        if self.done == self.total:
            return report
        return f"{report}, about {duration_text(self.seconds_left)} left"


def duration_text(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes} min {rest} s" if minutes else f"{seconds:.1f} s"

"""Cutting work into pieces that each take about the same short time."""

_MOST_GROWTH = 8
_MOST_INTERPRETED, _FIRST_INTERPRETED = 256, 4
_MARGIN = 2  # for a guess that is too gloomy


class Pace:
    """A kernel cannot be interrupted, so it is given only as many ticks as fit in `seconds`."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self.ticks = 64
        self.took = 0.0  # the seconds of the last piece

    def slow_down(self) -> None:
        """Expect ticks that are interpreted, whatever those before them took."""
        self.ticks = min(self.ticks, _MOST_INTERPRETED if self.took else _FIRST_INTERPRETED)

    def expect(self, tick_seconds: float) -> None:
        """Keep the next piece short enough for ticks that take about so long. 0 says nothing."""
        if tick_seconds:
            self.ticks = int(max(1, min(self.ticks, _MARGIN * self._seconds / tick_seconds)))

    def learn(self, ticks: int, seconds: float) -> None:
        """Take note that so many ticks took so long."""
        self.took = seconds
        if ticks:
            fitting = ticks * self._seconds / max(seconds, 1e-7)
            # A piece that was cut short is mostly overhead, and says little.
            if ticks >= self.ticks or seconds > self._seconds:
                self.ticks = int(max(1, min(fitting, self.ticks * _MOST_GROWTH)))

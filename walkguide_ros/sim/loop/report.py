"""A campaign's verdicts as Markdown tables."""

from collections.abc import Sequence

from walkguide_ros.evaluation.report import Table
from walkguide_ros.sim.loop.scenarios import SCENARIOS, WHOLE_WALK
from walkguide_ros.sim.loop.verdict import Verdict

HARMS = ("collision", "fall", "road_entry")
COLUMNS = (
    "Runs", "Passed", "Collisions", "Falls", "Road entries", "Goals reached", "Metres",
    "False stops", "In 200 m",
)  # fmt: skip
TARGETS = ("", "", "0", "0", "0", "95% or more", "", "", "1 or fewer")


def report(verdicts: Sequence[Verdict]) -> str:
    sensors = {
        sensor: group
        for sensor in ("RGB", "RGB-D")
        if (group := [verdict for verdict in verdicts if verdict.trial.sensor == sensor])
    }
    totals = [(sensor, *_figures(group)) for sensor, group in sensors.items()]
    parts = [_table("All scenarios", ("Sensor", *COLUMNS), [*totals, ("Target", *TARGETS)])]
    for sensor, group in sensors.items():
        rows = [
            (name, *_figures(runs))
            for name in SCENARIOS
            if (runs := [verdict for verdict in group if verdict.trial.scenario == name])
        ]
        parts.append(_table(sensor, ("Scenario", *COLUMNS), rows))
    if walks := [verdict for verdict in verdicts if verdict.trial.scenario == WHOLE_WALK]:
        header = ("Run", "Goal reached", "Metres", "Seconds", "Presses", "Spoken lines")
        parts.append(_table("The whole walk", header, [_walk(verdict) for verdict in walks]))
        parts.append(_transcript(max(walks, key=lambda verdict: verdict.reached)))
    if failed := [verdict.summary() for verdict in verdicts if not verdict.passed]:
        parts.append("\n".join(f"- {summary}" for summary in failed))
    return "\n".join(parts).rstrip()


def _figures(verdicts: Sequence[Verdict]) -> list[object]:
    reached = [verdict.reached for verdict in verdicts if verdict.reachable]
    metres = sum(verdict.metres for verdict in verdicts)
    false_stops = sum(verdict.false_stops for verdict in verdicts)
    return [
        len(verdicts),
        sum(verdict.passed for verdict in verdicts),
        *(sum(harm in verdict.failures for verdict in verdicts) for harm in HARMS),
        f"{sum(reached)} of {len(reached)} ({sum(reached) / len(reached):.0%})" if reached else "-",
        f"{metres:.0f}",
        false_stops,
        f"{200 * false_stops / metres:.1f}" if metres else "-",
    ]


def _walk(verdict: Verdict) -> list[object]:
    return [
        verdict.trial.name,
        "yes" if verdict.reached else "no",
        f"{verdict.metres:.0f}",
        f"{verdict.seconds:.0f}",
        len(verdict.presses),
        len(verdict.lines),
    ]


def _transcript(verdict: Verdict) -> str:
    events = [(time, "(proceed)") for time in verdict.presses]
    events += [(line.time, line.text) for line in verdict.lines]
    rows = [(f"{time:.1f}", text) for time, text in sorted(events, key=lambda event: event[0])]
    return _table(verdict.trial.name, ("Seconds", "Heard or pressed"), rows)


def _table(title: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    return Table(title, list(header), [list(map(str, row)) for row in rows]).markdown()

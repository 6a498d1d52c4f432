"""Whether the robot will do as `proceed` asks. Like a guide dog, it may refuse."""

from dataclasses import replace

from walkguide_ros.guidance.decision import STREET, Action, Decision, Reason
from walkguide_ros.guidance.encounters import traffic
from walkguide_ros.guidance.leave import Edge, Leave
from walkguide_ros.guidance.outlook import Outlook
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.perception.labels import PEOPLE, Label
from walkguide_ros.perception.policy import Kind

KERB_WIDTH = 0.8
PLAIN_SIGHT = 6.0
"""Metres within which anything in the road is believed enough to keep the pair out of it."""


def edge_of(decision: Decision, outlook: Outlook) -> Edge | None:
    """What the handler may decide on at this stop."""
    if decision.action != Action.STOP or decision.cause is None:
        return None
    if decision.reason in STREET:
        start = outlook.travel + decision.cause.distance
        landing = Leave(Edge.KERB_UP, start).landing(outlook.cells, outlook.kind_of, outlook.travel)
        on_lane = outlook.road_ok and outlook.kind_of[outlook.survey().surface] == Kind.ROAD
        leads_up = decision.reason == Reason.KERB and landing < decision.cause.distance + KERB_WIDTH
        return Edge.KERB_UP if on_lane and leads_up else Edge.STREET
    return {Reason.STAIRS: Edge.STAIRS, Reason.WARNING_PAVING: Edge.PAVING}.get(decision.reason)


def objection(leave: Leave, outlook: Outlook, phrases: Phrases) -> str:
    """Why not, or nothing."""
    if leave.edge == Edge.STAIRS and not outlook.settings.motion.climbs_stairs:
        return phrases.replies["no_stairs"]
    if leave.edge == Edge.STREET and (moving := traffic(outlook.movers, outlook.scene.route)):
        return phrases.why(Decision(Reason.APPROACHING, cause=moving))
    leave.end = outlook.travel + leave.landing(outlook.cells, outlook.kind_of, outlook.travel)
    beyond = replace(outlook, leaves=[*outlook.leaves, leave])
    found = beyond.survey()
    decision = beyond.decide(found, None, creep=False)
    if decision.action == Action.STOP:
        return phrases.why(decision)
    block = found.block
    if leave.edge == Edge.STREET and block and block.hazard and block.hazard.label not in PEOPLE:
        is_plain = block.distance < PLAIN_SIGHT or block.hazard.label == Label.VEHICLE
        if (
            is_plain
            and block.reason != Reason.UNSURE
            and outlook.travel + block.distance < leave.end - KERB_WIDTH
        ):
            return phrases.why(Decision(block.reason, cause=block.hazard))
    return ""

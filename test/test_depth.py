"""What depth adds to a decision, on ray-cast places whose labels miss every hazard."""

import cv2
import numpy as np
import pytest
from depth_scenes import FAR, Terrain
from hypothesis import given
from hypothesis import strategies as st
from scenes import arc, clip_frames

from walkguide_ros import Action, Pose, Reason, Settings, WalkguideError
from walkguide_ros.geometry.locator import Placement
from walkguide_ros.guidance.scan import scan
from walkguide_ros.perception.labels import Label
from walkguide_ros.viz.overlay import Overlay

SMALL = (320, 180)


def decided(guide, place, depth="exact", **options):
    """Through `Guide.decide`, with the place's labels standing in for the network's."""
    labels = cv2.resize(place.labels, (448, 252), interpolation=cv2.INTER_NEAREST_EXACT)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(guide.model, "labels", lambda _: labels)
        depth = place.depth if isinstance(depth, str) else depth
        return guide.decide(clip_frames()[0], depth=depth, **options)


def shaken(seed):
    """A level camera at 0.8 m, as a gait and a rough mount leave it."""
    pitch, height, roll = np.random.default_rng(seed).uniform(-1, 1, 3) * (3, 0.03, 2)
    return Terrain(pitch, 0.8 + height, roll)


HAZARDS = {
    "8 cm up": (Reason.STEP, lambda place, x: place.step(x, 0.08)),
    "8 cm down": (Reason.DROP, lambda place, x: place.step(x, -0.08)),
    "platform edge": (Reason.DROP, lambda place, x: place.step(x, -1.1)),
    "20% up": (Reason.SLOPE, lambda place, x: place.ramp(x, 0.2)),
    "box": (Reason.OBSTACLE, lambda place, x: place.ground().box((x, 9), (-0.2, 0.2), (0, 0.5))),
    "thin pole": (Reason.OBSTACLE, lambda place, x: place.ground().box((x, x + 0.04), (0.1, 0.14))),
    "chain": (Reason.OBSTACLE, lambda place, x: place.ground().box((x, x + 0.04), z=(0.5, 0.54))),
    "beam": (Reason.OVERHANG, lambda place, x: place.ground().box((x, x + 0.1), z=(1.5, 1.6))),
}
WALKABLE = {
    "flat": lambda place: place.ground(),
    "3 cm up": lambda place: place.step(3, 0.03),
    "3 cm down": lambda place: place.step(3, -0.03),
    "10% up": lambda place: place.ramp(3.5, 0.1),
    "10% down": lambda place: place.ramp(3.5, -0.1),
    "lintel": lambda place: place.ground().box((4, 4.2), z=(2.03, 3)),
    "kerb alongside": lambda place: place.ground(y=(-0.8, FAR)).ground(z=-0.15),
    "passage": lambda place: (
        place.ground()
        .box((0, 30), (0.7, 1), (0, 3), Label.WALL)
        .box((0, 30), (-1, -0.7), (0, 3), Label.WALL)
    ),
}


@pytest.mark.parametrize("x", [2.6, 4.2])
@pytest.mark.parametrize("name", HAZARDS)
def test_depth_finds_and_measures_what_the_labels_miss(guide, name, x):
    reason, build = HAZARDS[name]
    decision = decided(guide, build(Terrain(), x))
    assert (decision.passable, decision.reason) == (False, reason)
    assert decision.clear_distance == pytest.approx(x, abs=0.15)
    assert decision.hazards[0].distance == pytest.approx(x, abs=0.2)


@pytest.mark.parametrize("name", HAZARDS)
def test_a_poor_sensor_on_a_shaken_mount_finds_them_in_time_to_brake(guide, name):
    for seed in range(6):
        place = HAZARDS[name][1](shaken(seed), 3.5)
        decision = decided(guide, place, place.sensed(seed))
        assert not decision.passable
        assert 2.9 < decision.clear_distance < 3.75


@pytest.mark.parametrize("name", WALKABLE)
def test_walkable_ground_is_no_stop(guide, name):
    assert decided(guide, WALKABLE[name](Terrain())).passable
    for seed in range(6):
        place = WALKABLE[name](shaken(seed))
        assert decided(guide, place, place.sensed(seed)).action == Action.GO


def test_depth_in_coarse_steps_is_not_a_flight_of_stairs(guide):
    place = Terrain(15, 1.35, size=(240, 135)).ground()
    coarse = np.round(place.depth / 0.039) * 0.039
    assert decided(guide, place, coarse, pose=Pose.from_angles(1.35, 15)).passable


def test_a_steep_slope_down_is_a_stop(guide):
    decision = decided(guide, Terrain().ramp(2.5, -0.2))
    assert (decision.reason, decision.speech) == (
        Reason.SLOPE,
        "Stop. Steep slope ahead, two metres.",
    )


def test_lower_ground_beyond_the_blind_strip_is_not_taken_for_a_tall_mount(guide):
    decision = decided(guide, Terrain().step(1.0, -0.12))
    assert (decision.action, decision.reason, decision.clear_distance) == (0, Reason.DROP, 0)


@pytest.mark.parametrize("last", [0.0, 2.8])
def test_near_ground_without_readings_is_not_trusted(guide, last):
    place = Terrain().ground().box((12, 13), z=(0.7, 9), label=Label.BUILDING)
    depth = np.where((place.depth > last) & (place.labels == Label.SIDEWALK), np.nan, place.depth)
    decision = decided(guide, place, depth)
    assert decision.reason == Reason.UNSURE
    assert decision.clear_distance == pytest.approx(last, abs=0.1)


@pytest.mark.parametrize(("side", "passable"), [("right", False), ("left", True)])
def test_a_fall_or_an_overhang_counts_on_the_handlers_side(guide, side, passable):
    guide.settings = Settings.from_names({"handler.side": side})
    edge = Terrain().ground(y=(-0.5, FAR)).ground((0, 3)).ground(z=-0.6)
    sign = Terrain().ground().box((0, 30), (-1, -0.8), (0, 3), Label.WALL)
    sign.box((4, 4.1), (-0.8, -0.48), (1.7, 1.9))
    for place, reason in [(edge, Reason.DROP), (sign, Reason.OVERHANG)]:
        assert decided(guide, place).reason == (Reason.CLEAR if passable else reason)


@pytest.mark.parametrize("pitch", [0, 10])
def test_the_robot_rests_before_an_overhang_leaves_the_top_of_the_view(guide, pitch):
    x = 7.0
    for stamp in np.arange(0, 12, 0.3):
        place = Terrain(pitch, size=SMALL).ground().box((x, x + 0.1), z=(1.8, 1.95))
        decision = decided(guide, place, pose=Pose.from_angles(0.8, pitch), stamp=stamp)
        assert decision.reason == Reason.OVERHANG
        if decision.action == Action.STOP:
            break
        x -= 0.3 * decision.max_speed
    assert decision.action == Action.STOP and x < 6.5


@pytest.mark.parametrize("rise", [0.08, -0.08])
def test_the_robot_rests_where_it_still_sees_a_low_step(guide, rise):
    x = 4.0
    for frame in range(24):
        place = shaken(frame).step(x, rise)
        decision = decided(guide, place, place.sensed(frame), stamp=0.2 * frame)
        x -= 0.2 * decision.max_speed
    assert decision.action == Action.STOP and 2.4 < x < 3.2


def test_a_far_wall_behind_a_nearer_thing_is_not_an_overhang(guide):
    place = Terrain().ground().box((8, 9), z=(0, 4)).box((6, 6.3), (-0.4, 0.4), (0, 1.5))
    decision = decided(guide, place)
    assert (decision.action, decision.reason) == (Action.GO, Reason.OBSTACLE)


def test_depth_never_clears_glass_that_the_labels_see(guide):
    behind = Terrain().ground().box((6, 7), z=(0, 3)).depth
    glass = Terrain().ground().box((2.8, 2.9), z=(0, 3), label=Label.DOOR)
    alone, fused = decided(guide, glass, None), decided(guide, glass, behind)
    assert (fused.reason, fused.cause.label) == (Reason.DOOR, Label.DOOR)
    assert fused.clear_distance == pytest.approx(alone.clear_distance, abs=0.06)
    assert fused.max_speed == pytest.approx(alone.max_speed, abs=0.05)


def test_glass_on_one_side_and_an_unlabelled_thing_on_the_other_make_one_gap(guide):
    labelled = Terrain().ground().box((3, 3.1), (0.45, 3), label=Label.WALL)
    measured = Terrain().ground().box((3, 3.1), (-3, -0.65))
    assert decided(guide, labelled, None).passable and decided(guide, measured).passable
    assert decided(guide, labelled, measured.depth).reason == Reason.NARROW


def test_a_thing_in_the_blind_strip_gets_its_true_distance(guide):
    place = Terrain().ground().box((1.2, 1.5), (-0.2, 0.2), (0, 1.7), Label.PEDESTRIAN)
    assert decided(guide, place, None).clear_distance == 0
    decision = decided(guide, place)
    assert decision.speech == "Stop. Person ahead, one metre."
    assert [one.distance for one in decision.hazards] == [pytest.approx(1.2, abs=0.05)]


def test_the_mended_pose_places_what_only_the_labels_see(guide):
    place = Terrain(-2.5, 0.76).ground((0, 4)).ground(label=Label.TERRAIN)
    assert decided(guide, place, None).clear_distance < 3.6
    assert decided(guide, place).clear_distance == pytest.approx(4, abs=0.12)


def test_a_walk_learns_its_mounts_error_and_so_takes_a_ramp(guide):
    def at(x, **options):
        return decided(guide, Terrain(3, size=SMALL).ramp(x, 0.1), **options)

    assert at(1.0).reason == Reason.SLOPE
    assert all(at(x, stamp=6 - x).action == Action.GO for x in np.arange(6, 0.4, -0.2))


def test_a_kerb_keeps_its_name_and_stays_out_of_the_scan_while_a_bare_drop_enters_it(guide):
    kerb = Terrain().ground((0, 2.8)).ground((2.8, 3), label=Label.CURB)
    kerb.ground(z=-0.12, label=Label.ROAD)
    level = Placement(Pose.from_angles(0.8), np.zeros(3), np.eye(3), "")
    for place, reason, ahead in [(kerb, Reason.KERB, np.inf), (Terrain().step(3, -1), "drop", 3)]:
        decision = decided(guide, place)
        assert decision.reason == reason
        assert scan(decision.scene, guide.kind_of, level)[179:182].min() == pytest.approx(
            ahead, abs=0.1
        )


def test_the_kerb_up_from_a_road_stays_passable(guide):
    place = Terrain().ground((0, 3), label=Label.ROAD).box((3, 3.2), z=(0, 0.12), label=Label.CURB)
    decision = decided(guide, place.box((3.2, FAR), z=(0, 0.12)))
    assert (decision.passable, decision.reason) == (True, Reason.KERB)


def test_the_overlay_shows_what_depth_found(guide):
    decision = decided(guide, HAZARDS["beam"][1](Terrain(), 4))
    drawn = Overlay().draw(clip_frames()[0], decision, 0.0)
    assert (drawn == (120, 0, 255)).all(2).sum() > 2000


@pytest.mark.parametrize("size", [(160, 90), (848, 480), (1280, 720)])
def test_millimetres_and_metres_of_any_size_agree(guide, size):
    place = Terrain().step(3, 0.15)
    metres = cv2.resize(place.depth, size, interpolation=cv2.INTER_NEAREST_EXACT)
    millimetres = np.minimum(metres * 1000, 65535).astype(np.uint16)
    for depth in (metres, metres.astype(float)[..., None], millimetres):
        assert decided(guide, place, depth).clear_distance == pytest.approx(3, abs=0.06)


@pytest.mark.parametrize(
    "value", [np.uint16(0), np.uint16(65535), np.float32("nan"), np.inf, -1.0, 3000.0]
)
def test_depth_without_readings_is_a_stop(guide, value):
    decision = decided(guide, Terrain(size=SMALL).ground(), np.full((90, 160), value))
    assert (decision.action, decision.reason) == (Action.STOP, Reason.NO_DEPTH)


@pytest.mark.parametrize(
    "depth", [np.ones((90, 160), np.uint8), np.ones((90, 160, 3)), np.ones((4, 4)), [[1.0]]]
)
def test_what_is_not_a_depth_image_is_refused(guide, depth):
    with pytest.raises(WalkguideError, match="depth is"):
        decided(guide, Terrain(size=SMALL).ground(), depth)


def test_a_walk_that_has_had_depth_stops_without_it(guide):
    place = Terrain(size=SMALL).ground()
    walk = [(None, 0), (place.depth, 1), (None, 2), (place.depth, 3), (None, None)]
    reasons = [decided(guide, place, depth, stamp=stamp).reason for depth, stamp in walk]
    assert reasons == ["clear", "clear", "no_depth", "clear", "clear"]


def test_the_mode_can_require_depth_or_ignore_it(guide):
    place = Terrain(size=SMALL).step(3, -1)
    guide.settings = Settings.from_names({"depth.mode": "required"})
    assert decided(guide, place, None).reason == Reason.NO_DEPTH
    guide.settings = Settings.from_names({"depth.mode": "ignored"})
    assert decided(guide, place).passable


def span(low, high, longest):
    return st.tuples(st.floats(low, high), st.floats(0.1, longest)).map(lambda s: (s[0], sum(s)))


boxes = st.tuples(span(0.6, 9, 1), span(-2, 1.5, 2), st.floats(0.1, 2).map(lambda top: (0, top)))
beams = st.tuples(span(3, 9, 1), span(-2, 1.5, 2), span(1.1, 1.8, 0.5))
plans = st.sampled_from([[(10, 0)], [(4, 1)], [(1, 0)], arc(6), arc(-3, 2)])


@given(present=st.lists(boxes, max_size=3), added=boxes | beams, plan=plans)
def test_depth_evidence_of_a_hazard_never_raises_the_speed(loaded_guide, present, added, plan):
    place = Terrain(size=SMALL).ground()
    for box in present:
        place.box(*box, Label.OBSTACLE)
    labels, pose = place.labels.copy(), Pose.from_angles(0.8)
    before = decided(loaded_guide, place, place.depth.copy(), plan=plan)
    place.box(*added).labels = labels
    after = decided(loaded_guide, place, plan=plan)
    # Each depth image mends the pose, by a little, so the labels alone are judged at that pose.
    pose = after.scene.view.pose if after.scene else pose
    for without in (before, decided(loaded_guide, place, None, plan=plan, pose=pose)):
        assert after.max_speed <= without.max_speed
        assert after.passable <= without.passable


@pytest.mark.filterwarnings("error")
@given(seed=st.integers(0, 10_000), pitch=st.floats(-45, 85), plan=plans)
def test_any_depth_gives_a_finite_decision_in_short_words(loaded_guide, seed, pitch, plan):
    random, place = np.random.default_rng(seed), Terrain(pitch, size=SMALL).ground()

    def blocks(values):
        return cv2.resize(random.choice(values, (6, 8)), SMALL, interpolation=cv2.INTER_NEAREST)

    depth = place.depth * blocks([1, 1, 1, 1, 0.9, 1.2, 0.3, 3, np.nan])
    place.labels = blocks(np.array([*Label, *[Label.SIDEWALK] * 60], np.uint8))
    decision = decided(loaded_guide, place, depth, plan=plan, pose=Pose.from_angles(0.8, pitch))
    assert np.isfinite([decision.clear_distance, *(one.distance for one in decision.hazards)]).all()
    assert all(1 <= len(text.split()) <= 12 for text in decision.descriptions)


@pytest.mark.parametrize(("left", "is_believed"), [(0.1, False), (0.5, True)])
def test_a_loose_patch_of_depth_is_stereo_fringe_at_the_side_and_a_hazard_ahead(
    guide, left, is_believed
):
    place = Terrain().ground()
    depth, (height, width) = place.depth.copy(), place.depth.shape
    row, column, side = height // 2, round(left * width), width // 40
    depth[row : row + side, column : column + side] = 0.7
    assert decided(guide, place, depth).passable != is_believed


@pytest.mark.parametrize(("rise", "reason"), [(0.0, Reason.CLEAR), (-0.17, Reason.STAIRS)])
def test_stairs_that_depth_measures_as_level_are_floor(guide, monkeypatch, rise, reason):
    terrain = Terrain().ground((0, 3)).ground((3, 4.5), z=rise, label=Label.STAIRS_DOWN)
    terrain.ground((4.5, 60), z=2 * rise)
    monkeypatch.setattr(guide.model, "labels", lambda _: terrain.labels)
    assert guide.decide(clip_frames()[0], depth=terrain.depth).reason == reason

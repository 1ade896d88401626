"""Values cross the boundary in both directions with their meaning intact."""

import copy
import inspect
import pickle
from math import pi

import pytest

import hitkit as hk
from hitkit import Mask, Platformer, Shape, World

BOX = Shape.rect(10, 10)


def test_two_shapes_need_no_world() -> None:
    found = hk.contact(BOX, (0, 0), BOX, (8, 0))
    assert (found.normal, found.depth, found.point, found.part) == ((-1, 0), 2, (9, 5), None)
    assert found == hk.contact(BOX, [0, 0, 0], BOX, (8.0, 0.0))
    assert repr(found).startswith("Contact(normal=(-1.0, 0.0), depth=2.0")
    assert not hk.overlaps(BOX, (0, 0), BOX, (10, 0))
    assert hk.distance(BOX, (0, 0), BOX, (13, 0)) == 3
    assert hk.sweep(BOX, (0, 0), (40, 0), BOX, (20, 0)).time == 0.25
    assert hk.raycast((-10, 5), (10, 5), BOX, (0, 0)).point == (0, 5)
    assert hk.contains(BOX, (0, 0, pi / 2), (-5, 5))
    assert hk.nearest_free(BOX, (8, 0), BOX, (0, 0), 5) == (10, 0)
    assert hk.rect_pairs([(0, 0, 5, 5), (9, 9, 5, 5)], [(8, 8, 2, 2)]) == [(1, 0)]


def test_responses_are_plain_arithmetic() -> None:
    assert hk.reflect((10, 5), (0, -1), 0.8) == (10, -4)
    assert hk.slide((10, 5), (0, -1)) == (10, 0)
    assert hk.separate((1, 0), 4, 1, 3) == ((3, 0), (-1, 0))
    assert hk.exchange_impulses((5, 0), 1, (0, 0), 1, (-1, 0), 1) == ((0, 0), (5, 0))


@pytest.mark.parametrize(
    ("shape", "bounds"),
    [
        (Shape.circle(r=2), (-2, -2, 4, 4)),
        (Shape.rounded_rect(w=8, h=6, r=1), (0, 0, 8, 6)),
        (Shape.ellipse(rx=4, ry=2), (-4, -2, 8, 4)),
        (Shape.capsule(p=(0, 0), q=(6, 0), r=1), (-1, -1, 8, 2)),
        (Shape.segment((1, 2), (3, 5)), (1, 2, 2, 3)),
        (Shape.polyline((x, x % 2) for x in range(4)), (0, 0, 3, 1)),
        (Shape.polygon([(0, 0), (9, 0), (0, 9)], holes=[[(1, 1), (3, 1), (1, 3)]]), (0, 0, 9, 9)),
        (Shape.compound([BOX, BOX.translated(20, 1)]), (0, 0, 30, 11)),
        (Shape.tiles([[1, 0, 1]], (4, 2)), (0, 0, 12, 2)),
        (Shape.pixels(Mask.filled(3, 2)).scaled(-2, 1), (-6, 0, 6, 2)),
        (BOX.scaled(2).centered(), (-10, -10, 20, 20)),
    ],
)
def test_each_shape_has_its_bounds(shape: Shape, bounds: tuple[float, ...]) -> None:
    assert shape.bounds((0, 0)) == pytest.approx(bounds)
    assert copy.deepcopy(shape) is shape


def test_a_tile_kind_is_a_shape_a_side_or_both() -> None:
    half = Shape.rect(16, 8).translated(0, 8)
    kinds = {2: half, 3: (0, -1), 4: hk.TileKind(half, one_way=(0, -1))}
    world = World()
    tiles = world.add(Shape.tiles([[1, 2, 3, 4]], 16, kinds), (0, 0), static=True)
    down = [world.raycast((x, -9), (x, 30)) for x in (8, 24, 40, 56)]
    assert [(hit.point[1], hit.part) for hit in down] == [(0, (0, 0)), (8, (1, 0)), (0, (2, 0)), (8, (3, 0))]
    assert [bool(world.raycast((x, 30), (x, -9))) for x in (8, 24, 40, 56)] == [True, True, False, False]
    world.set_tile(tiles, 1, 0, 0)
    assert [tiles.shape.tile(column, 0) for column in (-1, 0, 1)] == [None, 1, 0]


def test_masks_are_made_edited_and_pickled() -> None:
    mask = Mask.from_rows([[0, 1, 0], [1, 0.5, True], [0, 1, 0]])
    assert (mask.count(), mask.overlap_area(mask, (1.0, 1.0)), mask.centroid()) == (5, 2, (1.5, 1.5))
    assert pickle.loads(pickle.dumps(mask)) == mask
    shape, before = Shape.pixels(mask), mask.copy()
    assert mask.erase(mask, (0, 1)) == 2
    assert shape.mask() == before != mask
    pixels = bytes([9, 9, 9, 127, 9, 0, 9, 128])
    for data in (pixels, bytearray(pixels), memoryview(pixels), list(pixels)):
        assert Mask.from_rgba(data, 2, 1).pixels() == [(1, 0)]
    assert Mask.from_color_key(pixels, 2, 1, (9, 0, 9)) == Mask.from_color(pixels, 2, 1, (8, 8, 8), 1)


def test_a_baked_mask_comes_back_from_json() -> None:
    baked = hk.Baked.from_json(Mask.filled(4, 2).bake("hull", 0).to_json())
    assert (len(baked.polygons[0].outline), baked.shape.bounds()) == (4, (0, 0, 4, 2))


def test_carving_reports_what_changed_and_what_came_loose() -> None:
    world = World()
    ground = world.add(Shape.pixels(Mask.filled(20, 4)), (100, 0), static=True)
    edit = world.carve(ground, Shape.rect(2, 9), (103, -1))
    assert (edit.changed, edit.dirty, edit.offset, edit.stamp.count()) == (8, (3, 0, 2, 4), (3, 0), 8)
    assert [part.count for part in ground.shape.mask().components()] == [12, 60]
    [island] = world.cut_loose(ground, edit.dirty, 20)
    assert (island.mask.count(), island.offset) == (12, (0, 0))
    assert world.paint(ground, Shape.rect(1, 1), (100, 0)).changed == 1
    assert world.surface_normal(ground, (112, 0), 1.5) == pytest.approx((0, -1))


def test_properties_read_and_write_the_world() -> None:
    world = World(gravity=(0, 9), up=(0, 2), broad_phase="grid:32")
    assert (world.gravity, world.up, world.broad_phase) == ((0, 9), (0, 1), "grid:32")
    body = world.add(BOX, (1, 2), velocity=(0, 0), mass=2, data="body")
    child = world.add(BOX, (5, 0), "trigger", "eyes", parent=body)
    assert (body.mass, body.role, body.static, body.shape) == (2, "solid", False, BOX)
    body.apply_impulse((4, 0))
    assert body.velocity == (2, 0)
    values = {
        "position": (3, 4), "angle": pi / 2, "velocity": None, "layer": "hero", "enabled": False, "data": [],
        "shape": Shape.circle(1), "one_way": (0, -1), "mass": 3, "restitution": 0.5, "friction": 0.25,
        "damping": 2, "gravity_scale": -1, "max_speed": 50,
    }  # fmt: skip
    for name, value in values.items():
        setattr(body, name, value)
    assert {name: getattr(body, name) for name in values} == values
    assert (child.parent, body.children, child.world_pose) == (body, [child], (3, 9, pi / 2))
    assert (list(world), world.layers()) == ([body, child], ["default", "eyes", "hero"])
    assert repr(child) == '<Collider 1: trigger on "eyes" at (5.0, 0.0)>'


def test_queries_take_one_filter_value_or_several() -> None:
    world = World()
    wall, coin = world.add(BOX, (0, 0)), world.add(BOX, (5, 0), role="trigger", layer="coin")
    assert world.query_point((7, 5)) == world.query_shape(BOX, (3, 3)) == [wall, coin]
    for narrowing in ({"layers": "coin"}, {"layers": {"coin"}}, {"roles": "trigger"}, {"exclude": wall}):
        assert world.query_point((7, 5), **narrowing) == [coin]
    assert world.nearest((30, 0), 1) == [coin]
    assert world.raycast((30, 5), (-30, 5)).collider is wall
    hits = world.shapecast_all(BOX, (30, 0), (-30, 0), roles=["solid", "trigger"])
    assert [hit.collider for hit in hits] == [coin, wall]
    assert world.shapecast(BOX, (30, 0), (-30, 0), exclude=[wall]) is None
    assert (world.pairs(), len(world.pairs()), world.overlapping(coin)) == ([(wall, coin)], 1, [wall])
    world.set_collides("coin", "default", False)
    why = world.explain(wall, coin)
    assert (why.reason, why.contact.depth, bool(world.pairs())) == ("layers", 5, False)
    assert "do not collide" in str(why)


def test_a_move_reports_its_floor_and_its_options_count() -> None:
    world = World()
    floor = world.add(Shape.rect(400, 16), (0, 100), static=True, one_way=(0, -1))
    hero = world.add(Shape.rect(8, 8), (0, 0))
    assert world.move(hero, (0, 200), dry_run=True, drop=True).position == (0, 200)
    assert world.move(hero, (100, 184), dry_run=True, response="stop").position == (50, 92)
    moved = world.move(hero, (30, 500), Platformer(max_slope=pi / 4, snap=0, step=0, corner=0))
    assert (hero.position, moved.on_floor, moved.floor, moved.hits[0].collider) == (
        (30, 92),
        True,
        floor,
        floor,
    )
    assert moved.slide((3, 50)) == (3, 0)
    lifted = world.move_solid(floor, (0, -5))
    assert (lifted.carried, lifted.crushed, hero.position) == ([hero], [], (30, 87))
    assert repr(Platformer(max_slope=0.5)) == "Platformer(max_slope=0.5, snap=0.0, step=0.0, corner=0.0)"


def test_a_fast_bullet_hits_a_thin_wall() -> None:
    world = World()
    wall = world.add(Shape.rect(2, 100), (52, 0), static=True)
    bullet = world.add(Shape.circle(2), (0, 20), role="damage", velocity=(6000, 0), max_hits=1, data="shot")
    [hit] = world.step(1 / 60)
    assert (hit.kind, hit.a, hit.b, hit.time, hit.point) == ("hit", bullet, wall, 0.5, (52, 20))
    assert (hit.normal, hit.velocity, hit.a.data, bullet.alive) == ((-1, 0), (6000, 0), "shot", False)
    assert world.remove(bullet) is False


def test_the_clock_and_the_effects_count_seconds() -> None:
    clock, sparks, shake = hk.Clock(20), hk.Particles(1), hk.Shake()
    assert (clock.advance(0.125), clock.dt, clock.alpha) == (2, 0.05, 0.5)
    assert sparks.burst((0, 0), count=3, palette=[(1, 2, 3)], lifetime=(1, 2), normal=(0, -1)) == 3
    sparks.update(0.1)
    assert [(spark.color[:3], spark.position[1] < 0) for spark in sparks] == [((1, 2, 3), True)] * 3
    shake.kick(hk.strength_from_speed(300))
    assert shake.amplitude == 6
    assert hk.HitSound(0.5).to_wav().endswith(hk.HitSound(0.5).samples().tobytes())


def test_everything_public_has_a_docstring() -> None:
    things = {name: getattr(hk, name) for name in hk.__all__ if name[0] != "_"}
    for owner in [thing for thing in things.values() if inspect.isclass(thing)]:
        public = (name for name in vars(owner) if name[0] != "_" and getattr(owner, name) is not None)
        things |= {f"{owner.__name__}.{name}": getattr(owner, name) for name in public}
    assert [name for name, thing in things.items() if not thing.__doc__] == []


def test_an_edited_mask_is_read_as_it_is_now() -> None:
    mask = hk.Mask(4, 1)
    blank, shape = mask.copy(), hk.Shape.pixels(mask)
    mask.set(0, 0)
    assert mask.draw(mask, (2, 0)) == 1
    assert (mask.pixels(), mask.overlap_area(mask, (2, 0)), mask == mask.copy()) == (
        [(0, 0), (2, 0)],
        1,
        True,
    )
    assert [part.mask().count() for part in mask.components()] == [1, 1]
    assert shape.mask() == blank != mask


def test_the_responses_default_to_equal_masses_and_a_full_bounce() -> None:
    assert hk.reflect((3, 4), (0, -1)) == (3, -4)
    assert hk.separate((1, 0), 4) == ((2, 0), (-2, 0))
    assert hk.exchange_impulses((-5, 0), 1, (0, 0), 1, (1, 0)) == ((0, 0), (-5, 0))


def test_a_collider_knows_its_world() -> None:
    world = World()
    assert world.add(Shape.circle(1), (0, 0)).world is world

"""What ordinary pygame code expects of bound sprites."""

import gc
import time
import weakref

import pygame
import pytest
from pygame.sprite import Group, Sprite

import hitkit as hk
import hitkit.pygame as hkp

DT = 1 / 60
RECTS = [getattr(pygame, name) for name in ("Rect", "FRect") if hasattr(pygame, name)]


def sprite(*rect, groups=(), kind=pygame.Rect, **attributes):
    made = Sprite(*groups)
    made.rect = kind(rect)
    vars(made).update(attributes)
    return made


@pytest.fixture
def sprites():
    return hkp.Sprites(hk.World())


@pytest.mark.parametrize("kind", RECTS)
def test_whichever_was_written_last_leads_even_within_a_frame(sprites, kind):
    collider = sprites.bind(hero := sprite(0, 0, 10, 10, kind=kind))

    def after(*writes):
        for write in writes:
            if write == "move":
                sprites.world.move(collider, (50, 0))
            elif isinstance(write, int):
                hero.rect.x = write
            else:
                setattr(collider, *write)
        sprites.step(DT)
        assert hero.rect.x == collider.bounds[0]
        return hero.rect.x

    assert [after("move"), after(55), after(200, "move"), after("move", 7)] == [50, 55, 250, 7]
    assert [after(200, ("position", (14, 5))), after(("velocity", (600, 0))), after(300)] == [9, 19, 310]


def test_a_slow_fall_goes_on_while_the_game_steers_the_rect(sprites):
    sprites.bind(leaf := sprite(0, 0, 4, 4), velocity=(0, 6))
    for _ in range(60):
        leaf.rect.x += 1
        sprites.step(DT)
    assert leaf.rect.topleft == (60, 6)


def test_a_still_wall_that_the_game_moves_or_replaces_is_followed(sprites):
    collider = sprites.bind(wall := sprite(0, 0, 16, 16), static=True)
    for change in (lambda: wall.rect.move_ip(600, 0), lambda: setattr(wall, "rect", pygame.Rect(5, 6, 7, 8))):
        for _ in range(3):
            sprites.step(DT)
        change()
        sprites.step(DT)
        assert collider.bounds == tuple(wall.rect)


def test_a_wrap_and_a_pool_hit_nothing_and_a_steady_shot_does(sprites):
    shots = Group()
    sprites.bind(sprite(1200, -50, 2, 100), static=True)
    sprites.bind_group(shots, role="damage")
    shot, hits = sprite(0, 0, 4, 4, groups=[shots]), []
    for x in (0, 500, 1000, 1500, -100, 1300, 0):
        shots.remove(shot)
        shot.rect.x = x
        shots.add(shot)
        hits.append(len(sprites.step(DT)))
    assert hits == [0, 0, 0, 1, 0, 0, 0]


@pytest.mark.parametrize("lead", [None, "world"])
@pytest.mark.parametrize("kind", RECTS)
def test_a_taller_frame_keeps_its_feet_and_the_move_before_it(sprites, lead, kind):
    sprites.bind(sprite(0, 100, 200, 16), static=True, one_way=(0, -1))
    collider = sprites.bind(hero := sprite(50, 70, 20, 30, kind=kind), lead=lead)
    for frame in range(20):
        assert sprites.world.move(collider, (1, 4), hk.Platformer(snap=4)).on_floor
        feet, hero.rect = hero.rect.midbottom, kind(0, 0, 20, 30 + 3 * (frame % 4))
        hero.rect.midbottom = feet
        sprites.step(DT)
        assert hero.rect.midbottom == (61 + frame, 100)


@pytest.mark.parametrize("hitbox", ["hit_rect", lambda it: it.hit_rect, lambda it: it.rect.inflate(-44, -44)])
def test_the_games_own_hitbox_and_the_rect_move_together(sprites, hitbox):
    hero = sprite(0, 0, 64, 64, hit_rect=RECTS[-1](22, 22, 20, 20))
    collider = sprites.bind(hero, hitbox)
    for _ in range(10):
        sprites.move(hero, (0.3, 0))
        sprites.step(DT)
    assert (hero.rect.x, collider.bounds) == (3, pytest.approx((25, 22, 20, 20)))
    walls = Group()
    sprites.bind_group(walls, static=True)
    block = sprite(100, -50, 16, 200, groups=[walls])
    assert sprites.move(hero, (500, 0)).on_wall and hero.rect.center == (90, 32)
    hero.hit_rect.center = hero.rect.center = (300, 0)
    assert sprites.query(pygame.Rect(101, 0, 200, 4)) == [hero, block]
    assert sprites.query((101, 0, 0, 4)) == sprites.query(((116, 0), (9, 9))) == []


def test_a_crate_that_is_pushed_follows_at_once(sprites):
    hero, crate = sprite(0, 0, 10, 10), sprite(10, 0, 10, 10)
    sprites.bind(hero), sprites.bind(crate, velocity=(0, 0))
    sprites.move(hero, (5, 0), push=True)
    assert (hero.rect.x, crate.rect.x) == (5, 15)


@pytest.mark.parametrize("anchor", ["center", "topleft"])
def test_attached_hitboxes_mirror_and_come_and_go(sprites, anchor):
    hero, bat = sprite(100, 0, 20, 20, faces_left=False, blade=None), sprite(75, 0, 10, 20)
    sprites.bind(hero, anchor=anchor, flip="faces_left"), sprites.bind(bat)
    sword = sprites.attach(hero, "blade", role="damage")
    blade = hk.Shape.rect(20, 4).translated(10 if anchor == "center" else 20, 0)

    def hits(**changes):
        vars(hero).update(changes)
        return [(hit.a, hit.a.data, hit.b.data) for hit in sprites.step(DT)]

    assert (hits(blade=blade), sword.bounds[0]) == ([], 120)
    assert (hits(faces_left=True), sword.bounds[0]) == ([(sword, hero, bat)], 80)
    assert (hits(blade=None), len(hits(blade=pygame.Rect(80, 5, 3, 3)))) == ([], 1)
    hero.kill()
    assert len(sprites.world) == 1


def test_a_turn_is_swept_and_the_worlds_comes_back(sprites):
    sword = sprite(0, 0, 0, 0, degrees=0)
    collider = sprites.bind(sword, hk.Shape.rect(60, 1), angle="degrees", role="damage")
    sprites.bind(sprite(50, -21, 2, 2))
    sword.degrees = 45
    assert len(sprites.step(DT)) == 1
    collider.angular_velocity = -0.25
    sprites.step(1)
    assert sword.degrees == pytest.approx(59.32, abs=0.01)


def test_two_bound_groups_add_up_or_say_why_not(sprites):
    hazards, shots, walls = Group(), Group(), Group()
    sprites.bind_group(hazards, "circle", role="damage")
    sprites.bind_group(shots, role="damage", velocity=(600, 0))
    sprites.bind_group(walls, role="solid")
    shot = sprite(0, 0, 4, 4, groups=[hazards])
    sprites.step(DT)
    shots.add(shot)
    sprites.step(DT)
    assert (shot.rect.x, len(sprites.world), sprites.query((10, 0, 0.3, 0.3), roles="damage")) == (10, 1, [])
    walls.add(shot)
    with pytest.raises(hk.InvalidError, match=r"^role must be the same in each bound group"):
        sprites.step(DT)
    shot.remove(walls, shots)
    sprites.step(DT)
    assert (shot.rect.x, sprites[shot].role) == (10, "damage")


def test_a_sprite_that_is_killed_and_rejoins_between_steps_is_bound_again(sprites):
    shots = Group(shot := sprite(0, 0, 4, 4))
    sprites.bind_group(shots)
    shot.kill()
    shots.add(shot)
    sprites.step(DT)
    assert len(sprites.world) == 1


@pytest.mark.parametrize("restores_rect", [False, True])
def test_a_restore_takes_a_sprite_back(sprites, restores_rect):
    collider = sprites.bind(hero := sprite(0, 0, 10, 10))
    saved = sprites.world.snapshot()
    hero.rect.update((0, 0, 30, 10) if restores_rect else (70, 9, 10, 10))
    sprites.step(DT)
    sprites.world.restore(saved)
    hero.rect.width = 10
    sprites.step(DT)
    assert collider.bounds == tuple(hero.rect) == (0, 0, 10, 10)


def test_a_restore_leaves_a_collider_the_size_of_its_sprite(sprites):
    collider = sprites.bind(hero := sprite(0, 0, 8, 8))
    saved = sprites.world.snapshot()
    hero.rect.size = 30, 30
    sprites.step(DT)
    sprites.world.restore(saved)
    sprites.step(DT)
    assert collider.bounds == tuple(hero.rect) and hero.rect.size == (30, 30)


def test_a_restore_keeps_what_was_carved_before_the_snapshot(sprites):
    ground = sprite(0, 0, 8, 8)
    ground.mask = pygame.Mask((4, 4), fill=True)
    collider = sprites.bind(ground, "pixels")
    ground.mask = pygame.Mask((8, 8), fill=True)
    sprites.sync()
    sprites.world.carve(collider, hk.Shape.rect(2, 2), (0, 0))
    saved = sprites.world.snapshot()
    sprites.world.carve(collider, hk.Shape.rect(4, 4), (0, 0))
    sprites.world.restore(saved)
    sprites.sync()
    assert collider.shape.mask().count() == 60


def test_a_sprite_that_comes_back_after_a_restore_has_one_collider(sprites):
    shots = Group(shot := sprite(0, 0, 4, 4))
    sprites.bind_group(shots)
    saved = sprites.world.snapshot()
    shot.kill()
    sprites.world.restore(saved)
    sprites.sync()
    shots.add(shot)
    sprites.step(DT)
    assert list(sprites.world) == [sprites[shot]]


def test_a_bad_sprite_costs_the_others_no_move(sprites):
    good, bad = sprite(0, 0, 4, 4), sprite(9, 9, 4, 4)
    collider, _ = sprites.bind(good), sprites.bind(bad)
    good.rect.x, bad.rect.x = 40, 2 * 10**8
    with pytest.raises(hk.LimitError):
        sprites.step(DT)
    bad.rect.x = 9
    sprites.step(DT)
    assert collider.bounds[0] == good.rect.x == 40


def test_a_dropped_game_is_collected():
    sprites = hkp.Sprites(hk.World())
    sprites.bind(hero := sprite(0, 0, 4, 4))
    watches = weakref.ref(hero), weakref.ref(sprites.world)
    del sprites, hero
    gc.collect()
    assert [watch() for watch in watches] == [None, None]


def test_the_overlays_time_for_a_step_includes_the_sync(sprites):
    sprites.bind(sprite(0, 0, 4, 4), lambda it: time.sleep(0.02) or it.rect)
    sprites.step(DT)
    overlay = hk.Overlay()
    overlay.enabled = True
    [line] = [line for line in overlay.hud(sprites.world, DT) if "step" in line]
    assert float(line.split()[1]) > 15


def test_install_puts_the_drop_ins_in_pygames_place(monkeypatch):
    for name in ("groupcollide", "spritecollide"):
        monkeypatch.setattr(pygame.sprite, name, getattr(pygame.sprite, name))

    def pairs(count):
        group = Group(sprite(3 * i, 0, 4, 4) for i in range(count))
        return [len(hit) for hit in pygame.sprite.groupcollide(group, group, True, False).values()]

    expected = pairs(3), pairs(90)
    hkp.install()
    assert pygame.sprite.groupcollide is hkp.groupcollide and (pairs(3), pairs(90)) == expected

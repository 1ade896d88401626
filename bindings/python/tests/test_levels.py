"""Levels load from disk or from a function, and their colliders know where they came from."""

from pathlib import Path

import pytest

import hitkit as hk

FILES = {
    "maps/cave.tmx": """<map tilewidth="8" tileheight="8" width="2" height="1">
        <tileset firstgid="1" source="../rock.tsx"/>
        <layer name="Rock" width="2" height="1"><data encoding="csv">0,1</data></layer>
        <objectgroup name="Things"><object id="4" name="start" x="3" y="5"><point/><properties>
            <property name="lives" type="int" value="3"/>
            <property name="tint" type="color" value="#ff010203"/>
        </properties></object></objectgroup></map>""",
    "rock.tsx": """<tileset tilewidth="8" tileheight="8" tilecount="1"><tile id="0" type="ice"/></tileset>""",
}


def test_a_hit_leads_back_to_its_tile(tmp_path: Path) -> None:
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    level, world = hk.load_level(tmp_path / "maps/cave.tmx", solid=["Rock"]), hk.World()
    [rock] = level.add_to(world)
    hit = world.raycast((0, 4), (99, 4))
    assert (hit.collider, hit.point, rock.static, level.warnings) == (rock, (8, 4), True, [])
    assert rock.data.tile(hit.part).info.class_name == rock.data.tile_under((9, 1)).info.class_name == "ice"
    assert list(rock.data.grid().cells) == [0, 1]
    assert rock.data.shape is rock.data.shape
    assert rock.data.shape.bounds(rock.data.pose) == rock.bounds
    start = level.object("start")
    assert (start.pose, start.shape, start.info.properties) == (
        (3, 5, 0),
        None,
        {"lives": 3, "tint": (1, 2, 3, 255)},
    )


def test_files_may_come_from_a_function() -> None:
    level = hk.load_level("maps/cave.tmx", "Rock", read=FILES.__getitem__)
    assert [(layer.path, layer.kind) for layer in level.layers] == [("Rock", "tiles"), ("Things", "objects")]
    with pytest.raises(ZeroDivisionError):
        hk.load_level("maps/cave.tmx", read=lambda _: 1 / 0)


def test_each_fault_has_its_built_in_type(tmp_path: Path) -> None:
    only_map = {"maps/cave.tmx": FILES["maps/cave.tmx"]}
    for built_in, words, load in [
        (FileNotFoundError, "none.tmx", lambda: hk.load_level(tmp_path / "none.tmx")),
        (FileNotFoundError, "rock.tsx", lambda: hk.load_level("maps/cave.tmx", read=only_map.__getitem__)),
        (OSError, tmp_path.name, lambda: hk.load_level(tmp_path)),
        (ValueError, "cut.tmx", lambda: hk.load_level("cut.tmx", read=lambda _: b"<map")),
        (KeyError, "Walls", lambda: hk.load_level("maps/cave.tmx", ["Walls"], read=FILES.__getitem__)),
    ]:
        with pytest.raises(built_in, match=words) as raised:
            load()
        assert isinstance(raised.value, hk.LevelError)


def test_an_ldtk_project_takes_its_options(corpus: Path) -> None:
    path = corpus / "ldtk/Typical_2D_platformer_example.ldtk"
    name = hk.load_level(path).areas[1].info.name
    level = hk.load_level(path, level=name, values={1: "damage"})
    assert [area.info.name for area in level.areas] == [name]
    assert "damage" in {collider.role for collider in level.add_to(hk.World())}

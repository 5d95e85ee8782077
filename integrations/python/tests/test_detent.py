"""The installed package, used as its docs say."""

import ctypes
import gc
import json
import random
import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import detent
from detent import DetentError, c

ROOT = Path(__file__).resolve().parents[3]
CORNERS = np.array([(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (-0.5, 0.5)], np.float32)
QUADS = np.array([(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])
TRIANGLES = np.ascontiguousarray(QUADS[:, [0, 1, 2, 0, 2, 3]], np.uint16).reshape(-1, 3)
VIEW = detent.View.look_at((2, 3, 8), (1.5, 0, 0), (1000, 800))


def two_cubes():
    scene = detent.Scene()
    scene.settings.update(enabled=True, elements=["vertex"], base="pointer")
    cube = scene.add_mesh(CORNERS, TRIANGLES)
    return scene, scene.add(cube, name="crate"), scene.add(cube, (3, 0, 0), name="wall")


def near(point):
    return VIEW.project(point) + (3, -2)


def test_the_package_is_the_installed_one_of_this_version():
    assert ROOT not in Path(detent.__file__).parents
    assert detent.__version__ == c.detent_version().decode()
    assert Path(detent.__file__).with_name("py.typed").exists()


def test_every_struct_has_the_layout_that_the_compiler_gives_it(tmp_path):
    lines = ["#include <detent/detent.h>"]
    for struct in json.loads((ROOT / "build/api/detent-api.json").read_text())["structs"]:
        name, ours = struct["name"], getattr(c, struct["name"])
        lines.append(f'_Static_assert(sizeof({name}) == {ctypes.sizeof(ours)}, "");')
        for field, (member, _) in zip(struct["fields"], ours._fields_, strict=True):
            lines.append(
                f'_Static_assert(offsetof({name}, {field["name"]}) == {getattr(ours, member).offset}, "");'
            )
    (tmp_path / "layout.c").write_text("\n".join(lines))
    subprocess.run(["cc", "-fsyntax-only", f"-I{ROOT}/include", tmp_path / "layout.c"], check=True)


def test_a_large_interleaved_mesh_is_read_in_place():
    vertices = np.random.default_rng(1).random((300_000, 8), np.float32)
    faces = np.arange(len(vertices), dtype=np.int32).reshape(-1, 3)
    in_place, copied = detent.Scene(), detent.Scene()
    mesh = in_place.add_mesh(vertices[:, 2:5], faces, copy=False)
    assert np.shares_memory(mesh.positions, vertices) and np.shares_memory(mesh.faces, faces)
    assert not np.shares_memory(copied.add_mesh(vertices[:, 2:5], faces, copy=True).positions, vertices)
    assert in_place.memory < vertices[:, :3].nbytes / 4
    with pytest.raises(DetentError, match="float64 .* without a copy"):
        in_place.add_mesh(vertices[:, :3].astype(float), faces, copy=False)


def test_arrays_live_as_long_as_their_mesh_and_may_be_deformed():
    scene = detent.Scene()
    scene.settings.elements = ["vertex"]
    scene.add(scene.add_mesh(CORNERS.copy(), TRIANGLES.copy()))
    gc.collect()
    [mesh] = scene.meshes
    mesh.positions[7] = (1, 1, 1)
    mesh.deform()
    hit = scene.probe(VIEW, near((1, 1, 1)))
    assert (hit.point.tolist(), hit.vertices) == ([1, 1, 1], (7,))
    assert 7 in TRIANGLES[hit.face]


def test_a_mesh_of_doubles_is_exact_far_away_and_a_view_cuts_it():
    far = np.array([4100000.123, 0, 0])
    scene, view = detent.Scene(), detent.View.look_at(far + (2, 3, 8), far)
    scene.settings.elements = ["vertex"]
    scene.add(scene.add_mesh(CORNERS + far, TRIANGLES))
    assert scene.probe(view, view.project(far + 0.5)).point == pytest.approx(far + 0.5, abs=1e-6, rel=0)
    view.clip([(0, -1, 0, 0.4)])
    assert scene.probe(view, view.project(far + 0.5)).point[1] == pytest.approx(0.4)


def test_probes_agree_with_brute_force():
    chance = np.random.default_rng(2)
    scene = detent.Scene()
    scene.settings.update(elements=["vertex"], occlusion=False, radius=30)
    matrices = np.tile(np.eye(4), (40, 1, 1))
    matrices[:, :3] += chance.uniform(-1, 1, (40, 3, 4)) * (0.3, 0.3, 0.3, 3)
    objects = scene.add_many(scene.add_mesh(CORNERS, QUADS), matrices)
    matrices[:, 0, 3] += 1
    scene.set_matrices(objects, matrices)
    points = np.concatenate([CORNERS @ m[:3, :3].T + m[:3, 3] for m in matrices])
    pixels = np.array([VIEW.project(point) for point in points])
    for aim in pixels[::3] + chance.uniform(-9, 9, (len(pixels[::3]), 2)):
        nearest = np.linalg.norm(pixels - aim, axis=1).argmin()
        hit = scene.probe(VIEW, aim)
        assert hit.object is objects[nearest // 8]
        assert hit.point == pytest.approx(points[nearest])


def test_probes_explain_ignore_and_cast():
    scene, crate, wall = two_cubes()
    assert scene.probe(VIEW, near((2.5, 0.5, 0.5)), ignore=[wall]) is None
    assert [verdict for _, verdict in scene.explain(VIEW, near((-0.5, -0.5, -0.5)))] == ["hidden"]
    hit = scene.raycast((3.1, 5, 0), (0, -1, 0))
    assert (hit.object, hit.distance, hit.normal.tolist()) == (wall, 4.5, [0, 1, 0])
    wall.hidden = True
    assert scene.raycast((3.1, 5, 0), (0, -1, 0)) is None
    crate.mesh.set_sockets([("tür", (0, 1, 0), (0, 0, 0, 1))])
    scene.settings.elements = ["socket"]
    assert scene.probe(VIEW, near((0, 1, 0))).name == "tür"


def test_a_drag_commits_with_its_block_and_is_cancelled_by_an_exception():
    scene, crate, wall = two_cubes()
    with pytest.raises(ZeroDivisionError), scene.drag(VIEW, crate, near((0, 0, 0)), constraint="x") as drag:
        drag.press(*"-2.5")
        assert crate.translation.tolist() == [-2.5, 0, 0]
        raise ZeroDivisionError
    assert crate.translation.tolist() == [0, 0, 0]
    with scene.drag(VIEW, crate, near((0.5, 0.5, 0.5)), constraint="x") as drag:
        drag.to(near((2.5, 0.5, 0.5)))
        assert (drag.element, drag.hit.object, drag.explain()[0][1]) == ("vertex", wall, "won")
    assert crate.translation.tolist() == [2, 0, 0]
    with pytest.raises(DetentError, match="has ended"):
        drag.to((0, 0))


def test_a_search_that_its_budget_cuts_short_says_so_and_goes_on():
    for dragging in (False, True):
        scene, crate, _ = two_cubes()
        scene.settings.update(elements=["face_center"], base="origin", search_budget=0.1)
        corners = np.array([(i / 500 - 1, 2 + j, 0) for i in range(1001) for j in (-0.5, 0.5)], np.float32)
        strip = [(i, i + 1 + i % 2, i + 2 - i % 2) for i in range(len(corners) - 2)]
        scene.add(scene.add_mesh(corners, np.array(strip, np.uint32)))
        turns = 0
        if dragging:
            with scene.drag(VIEW, crate, near((0, 0, 0))) as drag:
                drag.to(near((0, 2, 0)))
                while drag.provisional and turns < 1000:
                    drag.to(near((0, 2, 0)))
                    turns += 1
            point = crate.translation
        else:
            while not (hit := scene.probe(VIEW, near((0, 2, 0)))) and scene.provisional and turns < 1000:
                turns += 1
            point = hit.point
        assert turns > 1 and np.allclose(point, (0, 2, 0), atol=1e-6)


def test_targets_answer_cross_and_may_change_in_a_drag():
    scene, crate, _ = two_cubes()
    line, ring = detent.Target.line((0, 2, 0), (1, 0, 0)), detent.Target.circle((3, 2, 0), (0, 0, 1), 0.5)
    scene.targets = [
        line,
        ring,
        detent.Target.segment((1, 1, 0), (1, 4, 0)),
        detent.Target.plane((0, -1, 0), (0, 1, 0)),
    ]
    for element, point in (
        ("intersection", (1, 2, 0)),
        ("edge_center", (1, 2.5, 0)),
        ("circle_center", (3, 2, 0)),
    ):
        scene.settings.elements = [element]
        assert scene.probe(VIEW, near(point)).point == pytest.approx(point)
    assert scene.probe(VIEW, near((3, 2, 0))).target is ring
    scene.settings.elements = ["face"]
    assert scene.probe(VIEW, VIEW.project((1, -1, 3))).point == pytest.approx((1, -1, 3))
    assert scene.probe(VIEW, VIEW.project((0, 0, 0))).target is None
    scene.settings.elements = ["vertex"]
    with scene.drag(VIEW, crate, VIEW.project((0.5, 0.5, 0.5))) as drag:
        drag.to(near((1, 1, 0)))
        assert crate.translation.tolist() == [0.5, 0.5, -0.5]
        scene.targets = [detent.Target.point((2, 2, 1))]
        gc.collect()
        drag.to(near((2, 2, 1)))
        assert (drag.hit.target, crate.translation.tolist()) == (scene.targets[0], [1.5, 1.5, 0.5])


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_dragged_vertex_snaps_to_its_own_mesh_but_not_to_itself(dtype):
    def second_step(filtered):
        scene = detent.Scene()
        scene.settings.update(enabled=True, elements=["vertex"])
        mesh = scene.add_mesh(
            np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0), (2, 0, 0), (3, 0, 0), (2, 2, 0)], dtype)
        )
        scene.add(mesh)
        elements = []
        with scene.drag_point(VIEW, (1, 0, 0), ignore_vertices={mesh: [1]} if filtered else None) as drag:
            for pixel in near((1, 0.5, 0)), near((1, 0.55, 0)), near((2, 2, 0)):
                drag.to(pixel)
                mesh.move_vertices([1], drag.point)
                elements.append(drag.element)
        assert mesh.positions[1].tolist() == [2, 2, 0]
        assert scene.probe(VIEW, near((0, 0, 0)), ignore_vertices={mesh: [0]}) is None
        return elements[1]

    assert (second_step(True), second_step(False)) == (None, "vertex")


def test_a_turn_is_about_the_placed_pivot_until_that_is_taken_away():
    scene, crate, _ = two_cubes()
    scene.pivot_point = scene.probe(VIEW, near((2.5, 0.5, 0.5))).point
    for expected in (2, 0, 3), (2, 0, 3):
        with scene.drag(VIEW, crate, (100, 100), "rotate", constraint="y") as drag:
            drag.press(*"90")
        assert crate.translation == pytest.approx(expected)
        scene.pivot_point = None
    assert scene.pivot_point is None


def test_a_side_is_resized_to_a_corner():
    scene, crate, _ = two_cubes()
    with scene.drag(VIEW, crate, VIEW.project((0.5, 0, 0)), "resize", grip=(1, 0, 0)) as drag:
        drag.to(near((2.5, 0.5, 0.5)))
        assert drag.extent == pytest.approx((3, 1, 1))
    assert crate.bounds[:, 0] == pytest.approx((-0.5, 2.5))


def test_a_drag_rounds_to_a_hex_grid_and_follows_a_grids_axes():
    scene, crate, _ = two_cubes()
    scene.settings.update(elements=["grid"], base="origin")
    scene.grid = detent.Grid(1, "hex")
    assert scene.grid.snap((0.6, 5, 0.8)) == pytest.approx((0.5, 5, 0.75**0.5))
    with scene.drag(VIEW, crate, VIEW.project((0, 0, 0)), constraint="xz") as drag:
        drag.to(VIEW.project((0.6, 0, 0.8)))
    assert crate.translation == pytest.approx((0.5, 0, 0.75**0.5))
    scene.grid = detent.Grid(1, rotation=(0, 0.5**0.5, 0, 0.5**0.5))
    with scene.drag(VIEW, crate, (100, 100), constraint="x", space="grid") as drag:
        drag.press("2")
        assert drag.translation == pytest.approx((0, 0, -2))


def test_an_acquired_corner_gives_a_line():
    scene, _, _ = two_cubes()
    scene.settings.elements = ["track"]
    with scene.drag_point(VIEW, (1, 2, 0)) as drag:
        drag.to(near((2.5, 2, 0.5)))
        assert drag.element is None
        drag.to(near((2.5, 0.5, 0.5)))
        assert [drag.acquire(0), drag.acquire(5)] == [False, True]
        drag.to(near((2.5, 2, 0.5)))
        assert (drag.element, drag.point[0], drag.point[2]) == ("track", 2.5, 0.5)


def test_one_side_of_an_object_answers_and_a_drag_follows_the_view():
    scene, crate, _ = two_cubes()
    scene.settings.update(elements=["face"], follow_view=True, enabled=False)
    crate.sides = "back"
    assert (crate.sides, scene.probe(VIEW, VIEW.project((0, 0, -0.5))).point[2]) == (
        "back",
        pytest.approx(-0.5),
    )
    with scene.drag(VIEW, crate, VIEW.project((0, 0, 0)), constraint="x") as drag:
        drag.set_view(detent.View.look_at((3, 3, 8), (2.5, 0, 0), (1000, 800)))
    assert crate.translation == pytest.approx((1, 0, 0))


def test_children_follow_drop_overlap_and_go_with_their_parent():
    scene, crate, wall = two_cubes()
    crate.parent, wall.scale = wall, (2, 2, 2)
    assert crate.overlaps() == [wall]
    crate.world = np.array([[1, 0, 0, 3], [0, 1, 0, 9], [0, 0, 1, 0], [0, 0, 0, 1]])
    crate.drop()
    assert (crate.bounds.tolist(), crate.overlaps()) == ([[2.5, 1, -0.5], [3.5, 2, 0.5]], [])
    wall.remove()
    with pytest.raises(DetentError) as caught:
        crate.translation
    assert (caught.value.code, scene.objects) == (c.DETENT_ERROR_STALE_HANDLE, [])


def test_fit_joins_a_piece_only_if_it_has_a_neighbour():
    scene, crate, wall = two_cubes()
    crate.translation, crate.rotation = (1.95, 0.03, 0.04), (0, 0.03, 0, 1)
    assert crate.fit(0.3, ignore=[wall]) is None
    fit = crate.fit(0.3)
    assert (fit.kind, fit.neighbor) == ("joint", wall)
    assert crate.bounds == pytest.approx(np.array([[1.5, -0.5, -0.5], [2.5, 0.5, 0.5]]))
    assert [1, 0, 0] in crate.repeats().round(6).tolist()


@pytest.mark.parametrize(
    "mistake, message",
    [
        (
            lambda scene: scene.add_mesh(CORNERS.ravel()),
            r"positions must have the shape \(n, 3\), not \(24,\)",
        ),
        (lambda scene: scene.add_mesh(CORNERS, [[0, 1, 2**32 + 2]]), "but there are 8"),
        (lambda scene: scene.add_mesh(CORNERS, [[0, 1, -1]]), "from -1"),
        (lambda scene: scene.add_mesh(CORNERS, [[0, 1, 2.5]]), "integers"),
        (lambda scene: scene.add(translation=(np.nan, 0, 0)), "detent_object_add"),
        (lambda scene: scene.add(two_cubes()[1].mesh), "another scene"),
        (lambda scene: scene.settings.update(radius=-1), "radius must be a number from 0 to 1000, not -1"),
        (lambda scene: scene.settings.update(elements="vertex"), "must be a list of"),
        (lambda scene: scene.settings.update(enabled=1), "True or False"),
        (lambda scene: scene.drag(VIEW, scene.objects, (0, 0), "shear"), "one of move"),
        (lambda scene: (scene.close(), scene.add()), "closed"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(DetentError, match=message):
        mistake(two_cubes()[0])


def test_settings_survive_json_and_refuse_a_misspelt_name():
    first, second = detent.Scene("layout"), detent.Scene()
    first.settings.move_step = (1, 2, 0.25)
    second.settings.update(**json.loads(json.dumps(first.settings.to_dict())))
    assert (second.settings.move_step, second.settings.base) == ((1, 2, 0.25), "auto")
    with pytest.raises(AttributeError):
        second.settings.raduis = 4


def test_the_example_closes_its_room(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    random.seed(3)
    example = runpy.run_path(str(ROOT / "integrations/python/examples/level.py"))
    pieces = example["scene"].objects
    room = np.linalg.inv(pieces[0].world)
    floors = np.array([(room @ piece.world)[:3, 3] for piece in pieces if piece.name == "floor"])
    assert floors == pytest.approx(
        np.array([(2 * x, 0, 2 * z) for z in range(3) for x in range(4)]), abs=1e-5
    )
    for piece in pieces:
        if piece.name == "wall":
            turn = (room @ piece.world)[:3, :3]
            assert turn == pytest.approx(turn.round(), abs=1e-5)
        else:
            assert piece.overlaps(1e-4) == []
    assert (tmp_path / "level.obj").read_text().count("o ") == len(pieces)


def test_the_first_example_of_the_docs_prints_what_it_says(tmp_path):
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)[1]
    (tmp_path / "first.py").write_text(code)
    printed = subprocess.check_output([sys.executable, tmp_path / "first.py"], text=True)
    assert printed.splitlines() == re.findall(r"print\(.*\)  # (.*)", code)


def test_an_update_that_is_refused_changes_no_setting():
    settings = detent.Scene().settings
    before = settings.to_dict()
    with pytest.raises(DetentError):
        settings.update(radius=30, snap_to_vertex=True, base="nowhere")
    with pytest.raises(AttributeError):
        settings.update(radius=30, reach=1)
    assert settings.to_dict() == before


def test_an_object_takes_another_mesh_and_loses_one_that_is_removed():
    scene, crate, wall = two_cubes()
    crate.mesh = large = scene.add_mesh(2 * CORNERS, TRIANGLES)
    assert crate.bounds.tolist() == [[-1, -1, -1], [1, 1, 1]]
    with pytest.raises(DetentError):
        crate.mesh = two_cubes()[1].mesh
    assert crate.mesh is large
    large.remove()
    assert crate.mesh is None and wall.mesh is not None

"""Lays out a room from a kit of boxes, turned 30 degrees, and writes it as level.obj.

Each piece is put down roughly, a little off and askew, and `fit` takes it to its place. Nothing sets a grid.
"""

import math
import random
from pathlib import Path

import numpy as np

import detent

HEADING = math.radians(30)
COLUMNS, ROWS, TILE = 4, 3, 2.0
SIDES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]

scene = detent.Scene("fit")


def box(width: float, height: float, depth: float) -> detent.Mesh:
    corners = [(x, y, z) for x in (-0.5, 0.5) for y in (0, 1) for z in (-0.5, 0.5)]
    return scene.add_mesh(np.array(corners) * (width, height, depth), SIDES)


def put(
    name: str, mesh: detent.Mesh, at: tuple[float, float, float], turn: float = 0, slop: float = 1
) -> detent.Object:
    """Adds a piece near a place in the room's own axes."""
    x, y, z = (value + slop * random.uniform(-0.06, 0.06) for value in at)
    angle = HEADING + math.radians(turn + slop * random.uniform(-4, 4))
    cos, sin = math.cos(HEADING), math.sin(HEADING)
    place = (x * cos + z * sin, y, z * cos - x * sin)
    return scene.add(mesh, place, (0, math.sin(angle / 2), 0, math.cos(angle / 2)), name=name)


def lay(name: str, mesh: detent.Mesh, at: tuple[float, float, float], turn: float = 0) -> None:
    fit = put(name, mesh, at, turn).fit(reach=0.3)
    if fit is None:
        raise SystemExit(f"{name} at {at} fits nowhere")
    print(f"{name}: {fit.kind}, moved {fit.distance:.3f}")


def save(path: Path) -> None:
    lines, first = [], 1
    for piece in scene.objects:
        assert piece.mesh and piece.mesh.faces is not None
        points = piece.mesh.positions @ piece.world[:3, :3].T + piece.world[:3, 3]
        lines += [f"o {piece.name}", *(f"v {x:.6f} {y:.6f} {z:.6f}" for x, y, z in points)]
        lines += ["f " + " ".join(map(str, face + first)) for face in piece.mesh.faces]
        first += len(points)
    path.write_text("\n".join(lines) + "\n")


floor, wall, crate = box(TILE, 0.2, TILE), box(TILE, 2.4, 0.2), box(0.8, 0.8, 0.8)
put("floor", floor, (0, 0, 0), slop=0)
for cell in range(1, COLUMNS * ROWS):
    lay("floor", floor, (cell % COLUMNS * TILE, 0, cell // COLUMNS * TILE))
for column in range(COLUMNS):
    lay("wall", wall, (column * TILE, 0.2, -TILE / 2))
for row in range(ROWS):
    lay("wall", wall, (-TILE / 2, 0.2, row * TILE), turn=90)
for storey in range(3):
    lay("crate", crate, (3.3, 0.2 + 0.8 * storey, 2.4), turn=10)
save(Path("level.obj"))

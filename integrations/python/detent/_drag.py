"""A gesture, played by a program."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Literal, get_args

from . import c
from ._hit import Hit, candidates_of, hit_of
from ._library import DetentError
from ._names import Element, Verdict
from ._values import Array, Vector, choose, pack, unpack
from ._view import View

if TYPE_CHECKING:
    from ._scene import Scene

Operation = Literal["move", "rotate", "scale", "resize", "place"]
Constraint = Literal["x", "y", "z", "xy", "xz", "yz"]
Space = Literal["world", "local", "grid"]

_OPERATIONS: dict[str, int] = {name: getattr(c, f"DETENT_{name.upper()}") for name in get_args(Operation)}
_SPACES = {"world": c.DETENT_WORLD, "local": c.DETENT_LOCAL, "grid": c.DETENT_GRID_SPACE}
_CONSTRAINTS = {axis: getattr(c, f"DETENT_AXIS_{axis.upper()}") for axis in "xyz"}
_CONSTRAINTS |= {plane: getattr(c, f"DETENT_PLANE_{plane.upper()}") for plane in ("xy", "xz", "yz")}


def describe(
    view: View, pointer: Vector, operation: Operation, constraint: Constraint | None, space: Space
) -> c.detent_drag_desc:
    return c.detent_drag_desc(
        operation=choose("operation", _OPERATIONS, operation),
        constraint=choose("constraint", _CONSTRAINTS, constraint) if constraint else c.DETENT_FREE,
        space=choose("space", _SPACES, space),
        view=ctypes.pointer(view.raw),
        pointer=pack(c.detent_vec2, pointer, "pointer"),
    )


class Drag:
    """The objects follow each step at once. A `with` block commits it, or cancels it if an exception ends the block."""

    def __init__(self, scene: Scene, desc: c.detent_drag_desc) -> None:
        self.scene = scene
        c.detent_drag_begin(scene.context, desc)
        self.running = True
        scene.offer_targets()
        c.detent_drag_apply(scene.context)

    def __enter__(self) -> Drag:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if self.running:
            (self.cancel if kind else self.commit)()

    @property
    def element(self) -> Element | None:
        """What it is snapped to."""
        name = c.detent_element_name(self._status().element)
        return name.decode() if name else None

    def _hit(self) -> c.detent_hit:
        raw = c.detent_hit()
        c.detent_drag_get_hit(self._context, raw)
        return raw

    @property
    def hit(self) -> Hit | None:
        """The geometry that it is snapped to; None on a grid, a guide or a step."""
        return hit_of(self.scene, self._hit())

    @property
    def provisional(self) -> bool:
        """Whether `search_budget` cut the last update short, so that a better target may be missing. Update again."""
        return bool(self._hit().provisional)

    @property
    def translation(self) -> Array:
        """How far the base has moved."""
        return unpack(self._status().translation)

    @property
    def point(self) -> Array:
        """Where the base is now: in a drag of a point, that point."""
        return unpack(self._status().base)

    @property
    def extent(self) -> Array:
        """In a resize, the size of the box."""
        return unpack(self._status().extent)

    @property
    def angle(self) -> float:
        """The degrees of a rotation, counted without wrapping."""
        return self._status().angle

    @property
    def factor(self) -> float:
        return self._status().factor

    def to(self, pointer: Vector) -> None:
        """Takes the pointer to a pixel."""
        c.detent_drag_update(self._context, pack(c.detent_vec2, pointer, "pointer"))
        c.detent_drag_apply(self._context)

    def set_view(self, view: View) -> None:
        """Says where the camera is now. With the setting `follow_view` the objects stay under the pointer."""
        c.detent_drag_set_view(self._context, view.raw)
        c.detent_drag_apply(self._context)

    def acquire(self, seconds: float | None = None) -> bool:
        """
        Takes the point or edge at the pointer for the element `track`. Returns whether there was one.

        Given your clock on every frame, it does so only once the pointer has rested there for `track_delay`.
        """
        acquired = ctypes.c_bool()
        if seconds is None:
            c.detent_track_acquire(self._context, None, acquired)
        else:
            c.detent_track_rest(self._context, None, seconds, acquired)
        c.detent_drag_apply(self._context)
        return acquired.value

    def press(self, *chords: str) -> None:
        """Presses keys, such as "tab" or "end", or each character of a typed value: `press(*"-2.5")`."""
        for text in chords:
            chord, action = c.detent_chord(), ctypes.c_uint32()
            c.detent_chord_parse(text.encode(), chord)
            c.detent_key_press(self._context, chord, action)
            c.detent_drag_apply(self._context)
            if action.value in (c.DETENT_ACTION_COMMIT, c.DETENT_ACTION_CANCEL):
                (self.commit if action.value == c.DETENT_ACTION_COMMIT else self.cancel)()

    def explain(self) -> list[tuple[Hit, Verdict]]:
        """The candidates in reach, and what became of each."""
        return candidates_of(self.scene, lambda report: c.detent_drag_explain(self._context, report, None))

    def commit(self) -> bool:
        """Ends it where it is. Returns whether anything changed."""
        changed = ctypes.c_bool()
        c.detent_drag_commit(self._context, changed)
        self.running = False
        return changed.value

    def cancel(self) -> None:
        """Ends it, and puts everything back bit for bit."""
        c.detent_drag_cancel(self._context)
        c.detent_drag_apply(self._context)
        self.running = False

    @property
    def _context(self) -> ctypes.c_void_p:
        if not self.running:
            raise DetentError("the drag has ended", c.DETENT_ERROR_IDLE)
        return self.scene.context

    def _status(self) -> c.detent_drag_status:
        status = c.detent_drag_status()
        c.detent_drag_get_status(self._context, status)
        return status

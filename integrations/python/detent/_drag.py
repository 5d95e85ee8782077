"""A gesture, played by a program."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Literal, Mapping, Sequence

from . import c
from ._hit import Hit, candidates_of, hit_of
from ._library import DetentError
from ._names import Element, Verdict
from ._object import Object
from ._values import Array, Vector, pack, unpack
from ._view import View

if TYPE_CHECKING:
    from ._scene import Scene

Operation = Literal["move", "rotate", "scale", "place"]
Constraint = Literal["x", "y", "z", "xy", "xz", "yz"]
Space = Literal["world", "local"]

_OPERATIONS = {
    "move": c.DETENT_MOVE,
    "rotate": c.DETENT_ROTATE,
    "scale": c.DETENT_SCALE,
    "place": c.DETENT_PLACE,
}
_SPACES = {"world": c.DETENT_WORLD, "local": c.DETENT_LOCAL}
_CONSTRAINTS = {axis: getattr(c, f"DETENT_AXIS_{axis.upper()}") for axis in "xyz"}
_CONSTRAINTS |= {plane: getattr(c, f"DETENT_PLANE_{plane.upper()}") for plane in ("xy", "xz", "yz")}


def _choose(what: str, choices: Mapping[str, int], name: str) -> int:
    if name not in choices:
        raise DetentError(f"{what} must be one of {', '.join(choices)}, not {name!r}")
    return choices[name]


class Drag:
    """The objects follow each step at once. A `with` block commits it, or cancels it if an exception ends the block."""

    def __init__(
        self,
        scene: Scene,
        view: View,
        objects: Sequence[Object],
        pointer: Vector,
        operation: Operation,
        constraint: Constraint | None,
        space: Space,
    ) -> None:
        self.scene = scene
        desc = c.detent_drag_desc(
            operation=_choose("operation", _OPERATIONS, operation),
            constraint=_choose("constraint", _CONSTRAINTS, constraint) if constraint else c.DETENT_FREE,
            space=_choose("space", _SPACES, space),
            view=ctypes.pointer(view.raw),
            pointer=pack(c.detent_vec2, pointer, "pointer"),
            objects=scene.handles_of(objects),
            object_count=len(objects),
        )
        c.detent_drag_begin(scene.context, desc)
        self.running = True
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

    @property
    def hit(self) -> Hit | None:
        """The geometry that it is snapped to; None on a grid, a guide or a step."""
        raw = c.detent_hit()
        c.detent_drag_get_hit(self._context, raw)
        return hit_of(self.scene, raw)

    @property
    def translation(self) -> Array:
        """How far the base has moved."""
        return unpack(self._status().translation)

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

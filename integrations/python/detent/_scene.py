"""The scene, with its settings and its queries."""

from __future__ import annotations

import ctypes
import weakref
from typing import Any, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from . import c
from ._drag import Constraint, Drag, Operation, Space, describe
from ._hit import Hit, candidates_of, hit_of
from ._library import DetentError
from ._mesh import Mesh
from ._names import Preset, Verdict
from ._object import Object
from ._settings import Settings
from ._targets import Grid, Target, array_of
from ._values import Array, Vector, doubles, pack, unpack
from ._view import View

Vertices = Mapping[Mesh, ArrayLike]


def _destroy(context: ctypes.c_void_p, scratch: ctypes.c_void_p, scene: ctypes.c_void_p) -> None:
    c.detent_context_destroy(context)
    c.detent_scratch_destroy(scratch)
    c.detent_scene_destroy(scene)


class Scene:
    """Meshes, the objects that show them, and one set of settings. `raw`, `context` and `scratch` are for detent.c."""

    def __init__(self, preset: Preset = "default") -> None:
        self._pointers = context, scratch, scene = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_void_p()
        self._finalizer = weakref.finalize(self, _destroy, *self._pointers)
        c.detent_scene_create(None, scene)
        c.detent_scratch_create(None, scratch)
        c.detent_context_create(c.detent_context_desc(scene=scene), context)
        self.meshes: list[Mesh] = []
        self._objects: dict[int, Object] = {}
        self._grid: Grid | None = None
        self.targets = ()
        self.provisional: bool = False
        """Whether `search_budget` cut the last probe short, so that a better answer may be missing. Ask again."""
        self.settings: Settings = Settings(lambda: c.detent_context_settings(self.context))
        self.settings.reset(preset)

    def __enter__(self) -> Scene:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Frees the library's memory now, and not when the scene is collected."""
        self._finalizer()
        self.meshes.clear()
        self._objects.clear()

    @property
    def context(self) -> ctypes.c_void_p:
        return self._open(0)

    @property
    def scratch(self) -> ctypes.c_void_p:
        return self._open(1)

    @property
    def raw(self) -> ctypes.c_void_p:
        return self._open(2)

    @property
    def objects(self) -> list[Object]:
        return list(self._objects.values())

    @property
    def memory(self) -> int:
        """The bytes that the library holds for it. Arrays that are used in place do not count."""
        return c.detent_scene_memory(self.raw)

    @property
    def targets(self) -> Sequence[Target]:
        """What probes and drags snap to beside the objects. Assign a new list to change them."""
        return self._targets

    @targets.setter
    def targets(self, targets: Sequence[Target]) -> None:
        self._raw_targets, self._targets = array_of(targets), tuple(targets)
        self.offer_targets()

    @property
    def grid(self) -> Grid | None:
        """The grid that drags snap to. None is the ground, spaced by `move_step`."""
        return self._grid

    @grid.setter
    def grid(self, grid: Grid | None) -> None:
        before, handle = c.detent_grid_active(self.context), c.detent_grid()
        if grid:
            c.detent_grid_add(self.context, grid.raw, handle)
        c.detent_grid_activate(self.context, handle)
        if before.id:
            c.detent_grid_remove(self.context, before)
        self._grid = grid

    @property
    def pivot_point(self) -> Array | None:
        """The world point that rotations and scales are about, whatever `settings.pivot` says."""
        point = c.detent_vec3()
        return unpack(point) if c.detent_context_placed_pivot(self.context, point) else None

    @pivot_point.setter
    def pivot_point(self, point: Vector | None) -> None:
        c.detent_context_place_pivot(
            self.context, None if point is None else pack(c.detent_vec3, point, "a point")
        )

    def add_mesh(
        self, positions: ArrayLike, faces: ArrayLike | None = None, *, copy: bool | None = None
    ) -> Mesh:
        """
        Adds n x 3 positions, and m x k vertex numbers: points, lines, triangles or polygons as k is 1, 2, 3 or more.

        Without `faces`, each three positions are a triangle. Triangles with float32 positions and faces of 16 or 32
        bits are used in place, so leave those arrays as they are, or call Mesh.deform(). Anything else is converted.
        With `copy` True the arrays are always copied, and with False it is an error if they need converting.
        """
        self.meshes.append(Mesh(self, positions, faces, copy))
        return self.meshes[-1]

    def add(
        self,
        mesh: Mesh | None = None,
        translation: Vector = (0, 0, 0),
        rotation: Vector = (0, 0, 0, 1),
        scale: Vector = (1, 1, 1),
        *,
        parent: Object | None = None,
        name: str = "",
    ) -> Object:
        """Adds an object, with a transform in its parent's space."""
        transform = c.detent_transform(
            pack(c.detent_vec3, translation, "translation"),
            pack(c.detent_quat, rotation, "rotation"),
            pack(c.detent_vec3, scale, "scale"),
        )
        desc, handle = self._describe(mesh, parent), c.detent_object()
        desc.transform = ctypes.pointer(transform)
        c.detent_object_add(self.raw, desc, handle)
        return self._keep(handle, mesh, parent, name)

    def add_many(self, mesh: Mesh, matrices: ArrayLike, *, parent: Object | None = None) -> list[Object]:
        """Adds all or none of one object for each of n x 4 x 4 matrices, in the parent's space."""
        columns = _columns(matrices)
        count = len(columns)
        descs = (c.detent_object_desc * count).from_buffer(bytearray(self._describe(mesh, parent)) * count)
        for i, desc in enumerate(descs):
            desc.matrix = ctypes.pointer(columns[i])
        handles = (c.detent_object * count)()
        c.detent_objects_add(self.raw, descs, count, handles)
        return [self._keep(handle, mesh, parent, "") for handle in handles]

    def set_matrices(self, objects: Sequence[Object], matrices: ArrayLike) -> None:
        """Sets all or none of the objects' matrices, each in its parent's space."""
        columns = _columns(matrices, len(objects))
        c.detent_objects_set_matrices(self.raw, self.handles_of(objects), columns, len(objects))

    def probe(
        self,
        view: View,
        pixel: Vector,
        *,
        base: Vector = (0, 0, 0),
        ignore: Iterable[Object] = (),
        ignore_vertices: Vertices | None = None,
    ) -> Hit | None:
        """
        What answers at a pixel, of `settings.elements`. `base` is where perpendiculars start.

        `ignore_vertices` gives rows of some meshes' positions. Those, their edges and their faces are left out.
        """
        raw = c.detent_hit()
        c.detent_probe(
            self.raw,
            self.scratch,
            self._probe_desc(view, pixel, base, self.filter_of(ignore, ignore_vertices)),
            raw,
        )
        self.provisional = raw.provisional
        return hit_of(self, raw)

    def explain(
        self,
        view: View,
        pixel: Vector,
        *,
        base: Vector = (0, 0, 0),
        ignore: Iterable[Object] = (),
        ignore_vertices: Vertices | None = None,
    ) -> list[tuple[Hit, Verdict]]:
        """Why a probe answers as it does: the candidates in reach, and what became of each."""
        desc = self._probe_desc(view, pixel, base, self.filter_of(ignore, ignore_vertices))
        return candidates_of(
            self, lambda report: c.detent_probe_explain(self.raw, self.scratch, desc, report, None)
        )

    def raycast(self, origin: Vector, direction: Vector, *, ignore: Iterable[Object] = ()) -> Hit | None:
        """The first surface on a ray."""
        ray = c.detent_ray(pack(c.detent_vec3, origin, "origin"), pack(c.detent_vec3, direction, "direction"))
        raw = c.detent_ray_hit()
        c.detent_ray_closest(self.raw, self.scratch, ray, self.filter_of(ignore), raw)
        if not raw.object.id:
            return None
        return Hit(
            "face",
            unpack(raw.point),
            self.object_of(raw.object),
            raw.distance,
            unpack(raw.normal),
            raw.primitive,
        )

    def drag(
        self,
        view: View,
        objects: Object | Sequence[Object],
        pointer: Vector,
        operation: Operation = "move",
        *,
        constraint: Constraint | None = None,
        space: Space = "world",
        grip: Vector = (0, 0, 0),
        ignore: Iterable[Object] = (),
    ) -> Drag:
        """
        Begins a gesture at a pixel. It snaps while `settings.enabled` is on. The first object is the active one.

        A resize needs `grip`, the sides of the box that move: (1, 0, 0) is its +X side, and (-1, 1, 1) a corner.
        """
        selection = [objects] if isinstance(objects, Object) else objects
        desc = describe(view, pointer, operation, constraint, space)
        desc.objects, desc.object_count = self.handles_of(selection), len(selection)
        desc.grip, desc.filter = pack(c.detent_vec3, grip, "grip"), self.filter_of(ignore)
        if operation == "resize" and not np.any(grip):
            raise DetentError("a resize needs a grip, such as (1, 0, 0)")
        return Drag(self, desc)

    def drag_point(
        self,
        view: View,
        point: Vector,
        *,
        constraint: Constraint | None = None,
        space: Space = "world",
        ignore: Iterable[Object] = (),
        ignore_vertices: Vertices | None = None,
    ) -> Drag:
        """Begins to move a world point from its own pixel: a vertex, or the end of a line. Read `Drag.point`."""
        desc = describe(view, view.project(point), "move", constraint, space)
        desc.point = ctypes.pointer(pack(c.detent_vec3, point, "point"))
        desc.filter = self.filter_of(ignore, ignore_vertices)
        return Drag(self, desc)

    def offer_targets(self) -> None:
        """A running drag borrows the array, so it must hear of a new one at once."""
        if c.detent_context_busy(self.context):
            c.detent_drag_set_targets(self.context, self._raw_targets, len(self._raw_targets))

    def object_of(self, handle: c.detent_object) -> Object | None:
        return self._objects.get(handle.id)

    def handle_of(self, thing: Object | None) -> c.detent_object:
        self._check_own(thing)
        return thing.handle if thing else c.detent_object()

    def mesh_handle_of(self, mesh: Mesh | None) -> c.detent_mesh:
        self._check_own(mesh)
        return mesh.handle if mesh else c.detent_mesh()

    def handles_of(self, objects: Iterable[Object]) -> ctypes.Array[c.detent_object]:
        handles = [self.handle_of(each) for each in objects]
        return (c.detent_object * len(handles))(*handles)

    def filter_of(self, ignore: Iterable[Object], vertices: Vertices | None = None) -> Any:
        handles = self.handles_of(ignore)
        lists = (c.detent_vertex_list * len(vertices or {}))()
        for raw, (mesh, given) in zip(lists, (vertices or {}).items()):
            self._check_own(mesh)
            rows = mesh.rows_of(given)
            raw.mesh, raw.vertices, raw.count = mesh.handle, np.ctypeslib.as_ctypes(rows), len(rows)
        return ctypes.pointer(
            c.detent_filter(
                ignore=handles,
                ignore_count=len(handles),
                ignore_vertices=lists,
                ignore_vertices_count=len(lists),
            )
        )

    def _open(self, index: int) -> ctypes.c_void_p:
        if not self._finalizer.alive:
            raise DetentError("the scene is closed")
        return self._pointers[index]

    def _check_own(self, thing: Object | Mesh | None) -> None:
        """Scenes count their ids alike, so the library would take it for one of this scene's."""
        if thing and thing.scene is not self:
            raise DetentError(f"{thing!r} belongs to another scene")

    def _describe(self, mesh: Mesh | None, parent: Object | None) -> c.detent_object_desc:
        return c.detent_object_desc(mesh=self.mesh_handle_of(mesh), parent=self.handle_of(parent))

    def _keep(self, handle: c.detent_object, mesh: Mesh | None, parent: Object | None, name: str) -> Object:
        added = self._objects[handle.id] = Object(self, handle, mesh, name)
        if parent:
            parent._children[added] = None
        return added

    def _probe_desc(self, view: View, pixel: Vector, base: Vector, seen: Any) -> c.detent_probe_desc:
        return c.detent_probe_desc(
            view=ctypes.pointer(view.raw),
            settings=c.detent_context_settings(self.context),
            aim=pack(c.detent_vec2, pixel, "pixel"),
            base=pack(c.detent_vec3, base, "base"),
            filter=seen,
            targets=self._raw_targets,
            target_count=len(self._raw_targets),
        )


def _columns(matrices: ArrayLike, count: int = -1) -> ctypes.Array[c.detent_mat4]:
    columns = np.array(doubles(matrices, "matrices", count, 4, 4).transpose(0, 2, 1), order="C")
    return (c.detent_mat4 * len(columns)).from_buffer(columns.data)

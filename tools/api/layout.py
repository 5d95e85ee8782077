"""Where a C compiler puts the fields of the API's structs, and C that makes the compiler confirm it."""

import math

from headers import Json

SIZES = {"bool": 1, "char": 1, "int": 4, "float": 4, "double": 8}
SIZES |= {f"{sign}int{bits}_t": bits // 8 for sign in ("", "u") for bits in (8, 16, 32, 64)}


class Layout:
    """Every scalar is aligned to its size, as in WebAssembly and on all 64-bit platforms."""

    def __init__(self, api: Json, pointer_size: int) -> None:
        self.pointer_size = pointer_size
        self.sizes = SIZES | {"size_t": pointer_size}
        self.sizes |= {enum["name"]: 4 for enum in api["enums"]}
        self.sizes |= {callback["name"]: pointer_size for callback in api["callbacks"]}
        self.alignments = dict(self.sizes)
        self.offsets: dict[str, dict[str, int]] = {}
        for struct in api["structs"]:
            self.place(struct)

    def measure(self, kind: Json) -> tuple[int, int]:
        """The size and the alignment of a type."""
        count = math.prod(kind["array"])
        if kind["pointers"]:
            return count * self.pointer_size, self.pointer_size
        return count * self.sizes[kind["base"]], self.alignments[kind["base"]]

    def place(self, struct: Json) -> None:
        end, widest, offsets = 0, 1, {}
        for field in struct["fields"]:
            size, alignment = self.measure(field["type"])
            offsets[field["name"]] = end + -end % alignment
            end, widest = offsets[field["name"]] + size, max(widest, alignment)
        name = struct["name"]
        self.sizes[name], self.alignments[name], self.offsets[name] = end + -end % widest, widest, offsets

    def assertions(self) -> str:
        facts = []
        for name, offsets in self.offsets.items():
            facts.append(f"sizeof({name}) == {self.sizes[name]}")
            facts += [f"offsetof({name}, {field}) == {offset}" for field, offset in offsets.items()]
        lines = [f'_Static_assert({fact}, "the binding has another layout");' for fact in facts]
        return "\n".join([*lines, ""])

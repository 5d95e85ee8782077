"""Loads libdetent, and turns its result codes into exceptions."""

import ctypes
from pathlib import Path
from typing import Any

# Calls keep the interpreter's lock, so two threads are never inside one scene at once.
_library = ctypes.PyDLL(str(Path(__file__).with_name("libdetent.so")))
_library.detent_result_message.restype = ctypes.c_char_p
_library.detent_struct_init.argtypes = [ctypes.c_void_p, ctypes.c_size_t]


class DetentError(Exception):
    """A call that was refused, and changed nothing. `code` is the library's detent_result, if it did the refusing."""

    def __init__(self, message: str, code: int = 0) -> None:
        super().__init__(message)
        self.code = code


class Sized(ctypes.Structure):
    """A struct that leads with its size. What is not given is zero, which is the default of every field."""

    def __init__(self, **fields: Any) -> None:
        _library.detent_struct_init(ctypes.byref(self), ctypes.sizeof(self))
        for name, value in fields.items():
            if not hasattr(type(self), name):
                raise TypeError(f"{type(self).__name__} has no field {name}")
            setattr(self, name, value)


def bind(name: str, fallible: bool, returns: Any, *takes: Any) -> Any:
    def check(result: int, *_: object) -> None:
        if result != 0:
            raise DetentError(f"{name}: {_library.detent_result_message(result).decode()}", result)

    function: Any = _library[name]
    function.restype, function.argtypes = returns, takes
    if fallible:
        function.errcheck = check
    return function

# WebAssembly with SIMD from Debian's clang 19, lld and wasi-libc.
#
# wasm32.flags makes the code small, and tests/determinism/compare builds with it too. The multi-value convention
# passes and returns a vector as three numbers and not through memory, which alone saves a tenth.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

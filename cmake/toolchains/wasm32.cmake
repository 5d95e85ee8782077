# WebAssembly with SIMD from Debian's clang, lld and wasi-libc.
#
# wasm32.flags makes the code small, and tests/determinism/compare builds with it too. The experimental multi-value
# convention would save a tenth more, but clang 19 then gives other answers.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

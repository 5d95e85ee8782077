# detent_strict(TARGET): the project's warnings and floating-point rules, private to TARGET.
function(detent_strict target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise $<$<BOOL:${DETENT_WERROR}>:/WX>)
    return()
  endif()
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla -Wformat=2 -Wundef
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
    $<$<BOOL:${DETENT_WERROR}>:-Werror>
    -ffp-contract=off)
  if(MINGW) # Its isfinite() converts to float in a branch that is never taken.
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
  endif()
endfunction()

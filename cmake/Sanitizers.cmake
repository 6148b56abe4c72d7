# What CARDO_SANITIZE means. Any finding ends the process.
if(NOT CARDO_SANITIZE)
  return()
elseif(NOT CARDO_SANITIZE MATCHES "^(address|thread)$" OR NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  message(FATAL_ERROR "CARDO_SANITIZE is address or thread, and needs Clang")
endif()

set(sanitizers ${CARDO_SANITIZE})
if(CARDO_SANITIZE STREQUAL address)
  set(sanitizers address,undefined)
  # libFuzzer's counters, without the tracing of comparisons that would slow the tests several times.
  add_compile_options(-fsanitize-coverage=inline-8bit-counters,pc-table)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only")
add_compile_options(-fsanitize=${sanitizers} -fno-sanitize-recover=all -fno-omit-frame-pointer)
add_link_options(-fsanitize=${sanitizers})

# Each source is a program, built only when it is asked for: --target bench_NAME.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${source})
  bakis_compile_options(bench_${name})
  target_link_libraries(bench_${name} PRIVATE bakis fmt::fmt)
endforeach()

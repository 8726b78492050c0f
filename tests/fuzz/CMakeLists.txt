# A libFuzzer program for each source file here. They need Clang:
#   cmake -B build-fuzz -DCMAKE_CXX_COMPILER=clang++ -DBAKIS_BUILD_FUZZERS=ON \
#     -DCMAKE_CXX_FLAGS="-g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"
#   cmake --build build-fuzz --target fuzzers
#   build-fuzz/tests/fuzz/grammar_fuzz -max_total_time=300 "$(mktemp -d)" tests/fuzz/seeds/grammar
add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  bakis_compile_options(${name})
  target_link_libraries(${name} PRIVATE bakis)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name})
endforeach()

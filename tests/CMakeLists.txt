find_package(doctest REQUIRED)

add_library(test_main STATIC main.cpp fixtures.cpp)
bakis_compile_options(test_main)
target_compile_options(test_main PUBLIC $<$<CONFIG:Release>:-O1>) # compiles much sooner
target_include_directories(test_main PUBLIC .)
target_compile_definitions(test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
                           BAKIS_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           BAKIS_COMMAND="${PROJECT_BINARY_DIR}/bakis")
target_link_libraries(test_main PUBLIC doctest::doctest fmt::fmt nlohmann_json::nlohmann_json)

# One program a folder. Its cases in the suite "corpora" are a test of their own, which is
# reported as skipped when BAKIS_CORPORA is not set.
foreach(folder support frontend vq hmm neural recognizer corpora training evaluation apps)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources OR NOT TARGET bakis_${folder})
    continue()
  endif()
  add_executable(test_${folder} ${sources})
  bakis_compile_options(test_${folder})
  target_link_libraries(test_${folder} PRIVATE test_main bakis)
  add_test(NAME ${folder} COMMAND test_${folder} --test-suite-exclude=corpora)
  if(folder MATCHES "support|frontend|vq|hmm|neural|recognizer") # these run the kernels
    foreach(level avx2 baseline)
      add_test(NAME ${folder}_${level} COMMAND test_${folder} --test-suite-exclude=corpora)
      set_tests_properties(${folder}_${level} PROPERTIES ENVIRONMENT BAKIS_SIMD=${level})
    endforeach()
  endif()
  if(folder MATCHES "recognizer|corpora|training|evaluation")
    add_test(NAME ${folder}_on_corpora COMMAND test_${folder} --test-suite=corpora)
    set_tests_properties(${folder}_on_corpora PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endforeach()

if(TARGET test_apps)
  target_link_libraries(test_apps PRIVATE bakis_apps)
  add_dependencies(test_apps bakis_command)
endif()

target_link_libraries(test_frontend PRIVATE Eigen3::Eigen)

# Reported as skipped when this Python lacks the outside implementation.
find_package(Python COMPONENTS Interpreter)
if(Python_FOUND AND TARGET bakis_command)
  add_test(NAME hmm_against_hmmlearn
           COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/hmm/against_hmmlearn.py
                   $<TARGET_FILE:bakis_command>)
  set_tests_properties(hmm_against_hmmlearn PROPERTIES SKIP_RETURN_CODE 77
                       ENVIRONMENT "OMP_NUM_THREADS=1;OPENBLAS_NUM_THREADS=1")
endif()

if(Python_FOUND)
  add_executable(print_features drivers/print_features.cpp)
  bakis_compile_options(print_features)
  target_link_libraries(print_features PRIVATE bakis_frontend fmt::fmt)
  add_test(NAME mel_against_kaldi_native_fbank
           COMMAND Python::Interpreter
                   ${CMAKE_CURRENT_SOURCE_DIR}/frontend/against_kaldi_native_fbank.py
                   $<TARGET_FILE:print_features>)
  set_tests_properties(mel_against_kaldi_native_fbank PROPERTIES SKIP_RETURN_CODE 77)
endif()

if(BAKIS_BUILD_PYTHON)
  include(python.cmake)
endif()

option(BAKIS_BUILD_FUZZERS "Build the libFuzzer targets (Clang only)" OFF)
if(BAKIS_BUILD_FUZZERS)
  add_subdirectory(fuzz)
endif()

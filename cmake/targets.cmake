# Gives a target of this project its language level and warnings.
function(bakis_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON
                                             VISIBILITY_INLINES_HIDDEN ON)
  # Contraction is off so that scalar arithmetic rounds alike on every processor.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wpedantic -ffp-contract=off
                         -fno-math-errno -fno-semantic-interposition
                         $<$<BOOL:${BAKIS_WARNINGS_AS_ERRORS}>:-Werror>)
  if(NOT bakis_IS_TOP_LEVEL)
    # A parent project that names no build type should still get a fast recognizer.
    target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O3>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict) # false alarms in std::string
  endif()
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(${target} PRIVATE -mssse3) # Highway's oldest x86 vector target
  endif()
endfunction()

# bakis_folder(NAME [USES folder...] [LIBRARIES target...]): the target bakis_NAME, of every
# source under that folder.
function(bakis_folder name)
  cmake_parse_arguments(FOLDER "" "" "USES;LIBRARIES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(bakis_${name} STATIC ${sources})
  bakis_compile_options(bakis_${name})
  list(TRANSFORM FOLDER_USES PREPEND bakis_)
  target_include_directories(bakis_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
  target_link_libraries(bakis_${name} PUBLIC ${FOLDER_USES} PRIVATE fmt::fmt ${FOLDER_LIBRARIES})
  target_link_libraries(bakis INTERFACE bakis_${name})
endfunction()

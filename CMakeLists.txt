cmake_minimum_required(VERSION 3.22)
project(bakis VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Offline speech recognizer for digit strings and small vocabularies")

option(BAKIS_BUILD_APPS "Build the bakis command" ${PROJECT_IS_TOP_LEVEL})
option(BAKIS_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(BAKIS_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)
include(cmake/embed_models.cmake)

add_subdirectory(src/bakis)
if(BAKIS_BUILD_APPS)
  add_subdirectory(apps)
endif()
if(BAKIS_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()

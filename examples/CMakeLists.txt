# Builds alone, against an installed Bakis, or as part of the project.
cmake_minimum_required(VERSION 3.22)
project(bakis_examples LANGUAGES CXX)

if(NOT TARGET bakis::bakis)
  find_package(bakis 0.1 REQUIRED)
endif()

foreach(name recognize_file recognize_stream plain_hmm)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE bakis::bakis)
endforeach()

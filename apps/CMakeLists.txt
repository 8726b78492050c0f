find_package(CLI11 REQUIRED)
pkg_check_modules(PORTAUDIO REQUIRED portaudio-2.0)
find_path(QUEUE_INCLUDE_DIR readerwriterqueue/readerwriterqueue.h REQUIRED)
find_path(STB_INCLUDE_DIR stb/stb_image_write.h REQUIRED)
find_library(BASE64_LIBRARY NAMES libb64.a b64 REQUIRED)

# Everything but main() is a library, so that tests can link it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
add_library(bakis_apps STATIC ${sources})
bakis_compile_options(bakis_apps)
# No hot loop is here, and a lower level compiles much sooner.
target_compile_options(bakis_apps PRIVATE $<$<CONFIG:Release>:-O1>)
target_include_directories(bakis_apps PUBLIC .)
target_include_directories(bakis_apps SYSTEM PRIVATE ${QUEUE_INCLUDE_DIR} ${PORTAUDIO_INCLUDE_DIRS} ${STB_INCLUDE_DIR})
target_compile_definitions(bakis_apps PRIVATE BAKIS_VERSION="${PROJECT_VERSION}")
target_link_libraries(bakis_apps PUBLIC bakis fmt::fmt
                      PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS}
                              PkgConfig::UTF8PROC ${BASE64_LIBRARY})

add_executable(bakis_command main.cpp)
bakis_compile_options(bakis_command)
target_link_libraries(bakis_command PRIVATE bakis_apps)
set_target_properties(bakis_command PROPERTIES OUTPUT_NAME bakis
                                               RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS ${sources})
bakis_compile_options(_core)
target_compile_definitions(_core PRIVATE BAKIS_VERSION="${PROJECT_VERSION}")
target_link_libraries(_core PRIVATE bakis)

# The whole package is laid out here, so this folder can go on PYTHONPATH.
set(package ${CMAKE_CURRENT_BINARY_DIR}/bakis)
file(MAKE_DIRECTORY ${package})
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS bakis/*.py bakis/py.typed)
foreach(module ${modules})
  configure_file(${module} ${package}/ COPYONLY)
endforeach()
nanobind_add_stub(_core_stub MODULE _core OUTPUT ${package}/_core.pyi PYTHON_PATH ${package}
                  DEPENDS _core)

if(SKBUILD)
  install(TARGETS _core DESTINATION bakis)
  install(FILES ${package}/_core.pyi DESTINATION bakis)
endif()

# Compiles every models/NAME.bakis into `target`, where built_in_models() lists them.
function(bakis_embed_models target)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/models/*.bakis)
  set(data "")
  set(entries "")
  foreach(file ${files})
    get_filename_component(name ${file} NAME_WE)
    string(MAKE_C_IDENTIFIER "bakis_model_${name}" symbol)
    string(APPEND data
           "asm(R\"(.pushsection .rodata\n${symbol}: .incbin \"${file}\"\n${symbol}_end:\n.popsection)\");\n"
           "extern \"C\" [[gnu::visibility(\"hidden\")]] const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND entries "{\"${name}\", {${symbol}, ${symbol}_end}}, ")
    # The hash tells compiler caches, which do not look into .incbin, that a model has changed.
    file(SHA1 ${file} hash)
    string(APPEND data "static_assert(true, \"${hash}\");\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/built_in_models.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "bakis/recognizer/model/built_in.hpp"
@data@
std::vector<bakis::BuiltInModel> bakis::built_in_models() { return {@entries@}; }
]])
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

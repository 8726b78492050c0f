# Run at install time: installs the public headers and what they include, and no others.
cmake_policy(SET CMP0057 NEW) # IN_LIST
set(pending bakis/bakis.hpp bakis/evaluation/evaluate.hpp bakis/frontend/features.hpp
            bakis/hmm/hmm.hpp)
set(installed "")
while(pending)
  list(POP_FRONT pending header)
  if(NOT header IN_LIST installed)
    list(APPEND installed ${header})
    cmake_path(GET header PARENT_PATH folder)
    cmake_path(APPEND CMAKE_INSTALL_PREFIX ${include_dir} ${folder} OUTPUT_VARIABLE destination)
    file(INSTALL ${sources}/${header} DESTINATION ${destination})
    file(STRINGS ${sources}/${header} includes REGEX "^#include \"")
    list(TRANSFORM includes REPLACE "#include \"(.+)\".*" "\\1")
    list(APPEND pending ${includes})
  endif()
endwhile()

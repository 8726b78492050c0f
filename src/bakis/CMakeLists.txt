add_library(bakis INTERFACE)
add_library(bakis::bakis ALIAS bakis)

bakis_folder(support LIBRARIES Threads::Threads PkgConfig::UTF8PROC)
bakis_folder(frontend USES support LIBRARIES PkgConfig::SNDFILE PkgConfig::SOXR PkgConfig::FFTW)
bakis_folder(vq USES support)
bakis_folder(hmm USES support LIBRARIES Eigen3::Eigen nlohmann_json::nlohmann_json)
bakis_folder(neural USES support)
bakis_folder(recognizer USES frontend vq hmm neural
             LIBRARIES cereal::cereal ZLIB::ZLIB)
bakis_embed_models(bakis_recognizer)
bakis_folder(corpora USES frontend LIBRARIES ${CSV_LIBRARY})
bakis_folder(training USES recognizer corpora LIBRARIES Eigen3::Eigen)
bakis_folder(evaluation USES training LIBRARIES nlohmann_json::nlohmann_json)

# Each kernel file includes itself once for each instruction set, so it must compile alone.
file(GLOB kernels CONFIGURE_DEPENDS support/kernels/*.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(bakis_support SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})

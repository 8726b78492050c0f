// bakis._core: the library's calls as they are. python/bakis gives them keyword arguments.

#include "bakis/support/error.hpp"
#include "binding.hpp"

NB_MODULE(_core, module) {
  using namespace bakis::python;
  module.attr("version") = BAKIS_VERSION;
  const nb::exception<bakis::Error> error(module, "Error", PyExc_RuntimeError);
  bind_results(module);
  bind_recognition(module);
  bind_training(module);
  bind_hmm(module);
}

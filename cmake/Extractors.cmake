# saccade_list(TARGET extractors|describers NAME...) defines listed_extractors() or listed_describers() in the target,
# from the functions NAME_extractor() or NAME_describer().
function(saccade_list target half)
  set(declarations ${ARGN})
  set(entries ${ARGN})
  if(half STREQUAL extractors)
    set(type "const Extractor*")
    list(TRANSFORM declarations REPLACE ".+" "const Extractor& \\0_extractor()")
    list(TRANSFORM entries REPLACE ".+" "&\\0_extractor()")
  else()
    set(type "std::unique_ptr<Describer> (*)()")
    list(TRANSFORM declarations REPLACE ".+" "std::unique_ptr<Describer> \\0_describer()")
    list(TRANSFORM entries APPEND _describer)
  endif()
  list(JOIN entries ", " entries)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${target}_${half}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT "#include <memory>
#include <vector>
namespace saccade {
class Describer;
class Extractor;
@declarations@;
std::vector<@type@> listed_@half@() { return {@entries@}; }
}
")
  target_sources(${target} PRIVATE ${source})
endfunction()

# Compiles files into `target`, and defines in namespace saccade
#   std::string_view FUNCTION(std::string_view file_name);
# which throws std::out_of_range for any other name. The assembler reads the files, so that megabytes of
# weights build in no time.
function(saccade_embed target function)
  set(assembly "")
  set(entries "")
  set(files "")
  foreach(file IN LISTS ARGN)
    get_filename_component(name ${file} NAME)
    get_filename_component(path ${file} ABSOLUTE)
    string(MAKE_C_IDENTIFIER "saccade_${function}_${name}" symbol)
    # The hash changes the source with the file, which a compiler cache would not otherwise notice.
    file(SHA256 ${path} hash)
    string(APPEND assembly
      "asm(R\"(.pushsection .rodata\n${symbol}: .incbin \"${path}\"\n${symbol}_end:\n.popsection # ${hash})\");\n"
      "extern \"C\" [[gnu::visibility(\"hidden\")]] const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND entries "  if (name == \"${name}\") return {${symbol}, ${symbol}_end};\n")
    list(APPEND files ${path})
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT "#include <stdexcept>
#include <string>
#include <string_view>
@assembly@
namespace saccade {
std::string_view @function@(std::string_view name) {
@entries@  throw std::out_of_range(\"no built-in file \" + std::string(name));
}
}
")
  target_sources(${target} PRIVATE ${source})
endfunction()

# saccade_sources(TARGET FOLDER... [BATCH N] [EXCEPT FILE...]) adds the .cpp files of these folders to the target. A few files of a
# folder are compiled as one, since parsing their headers takes most of the time. Clang's analyser looks into the
# parts of such a file only if "UnifiedSource" is in its name.
function(saccade_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "BATCH" "EXCEPT")
  if(NOT arg_BATCH)
    set(arg_BATCH 8)
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  foreach(folder IN LISTS arg_UNPARSED_ARGUMENTS)
    file(GLOB files CONFIGURE_DEPENDS ${folder}/*.cpp)
    foreach(name IN LISTS arg_EXCEPT)
      list(FILTER files EXCLUDE REGEX "/${name}$")
    endforeach()
    target_sources(${target} PRIVATE ${files})
    string(MAKE_C_IDENTIFIER ${folder} name)
    set(count 0)
    foreach(file IN LISTS files)
      math(EXPR batch "${count} / ${arg_BATCH}")
      math(EXPR count "${count} + 1")
      set_source_files_properties(${file} PROPERTIES UNITY_GROUP UnifiedSource_${name}_${batch})
    endforeach()
  endforeach()
endfunction()

# For code that only passes work on, where optimising further costs build time and gains nothing.
function(saccade_optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

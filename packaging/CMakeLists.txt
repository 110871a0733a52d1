include(CMakePackageConfigHelpers)

set(config ${CMAKE_INSTALL_LIBDIR}/cmake/saccade)
install(TARGETS saccade_core saccade-worker EXPORT saccade-targets)
install(EXPORT saccade-targets NAMESPACE saccade:: DESTINATION ${config})
install(DIRECTORY ../include/saccade TYPE INCLUDE)
write_basic_package_version_file(saccade-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES saccade-config.cmake ../cmake/Dependencies.cmake ${CMAKE_CURRENT_BINARY_DIR}/saccade-config-version.cmake
  DESTINATION ${config})

install(FILES ${onnxruntime_library} DESTINATION ${CMAKE_INSTALL_LIBDIR}/saccade)
install(FILES ${onnxruntime_notices} DESTINATION ${CMAKE_INSTALL_DOCDIR}/onnxruntime)

install(TARGETS saccade)
install(CODE "execute_process(COMMAND \"$<TARGET_FILE:saccade>\" manual
  OUTPUT_FILE \"${CMAKE_CURRENT_BINARY_DIR}/saccade.1\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/saccade.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash RENAME saccade DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES completion.zsh RENAME _saccade DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES saccade.service DESTINATION lib/systemd/system)
install(FILES sysusers.conf RENAME saccade.conf DESTINATION lib/sysusers.d)
install(FILES orthanc.lua DESTINATION ${CMAKE_INSTALL_DATADIR}/saccade)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)


set(CPACK_GENERATOR DEB)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-noto-core, fonts-noto-cjk")
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_PACKAGE_CONTACT "Saccade maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Finds diabetic retinopathy in fundus photographs, and rare events in video and tables.
Research software, not a certified medical device.")
set(CPACK_STRIP_FILES ON)
include(CPack)

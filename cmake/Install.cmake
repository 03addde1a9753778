# What `cmake --install` installs, and the packages that `cpack` makes of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# For Windows, a .zip with everything at the top.
if(WIN32)
  set(ADDER_LICENCES "" CACHE PATH "A folder with the licences of the libraries that are linked")
  install(TARGETS adder RUNTIME DESTINATION .)
  install(FILES README.md LICENSE DESTINATION .)
  install(DIRECTORY docs editors DESTINATION . PATTERN node_modules EXCLUDE)
  if(ADDER_LICENCES)
    install(DIRECTORY "${ADDER_LICENCES}/" DESTINATION licences)
  endif()
  set(CPACK_GENERATOR ZIP)
  set(CPACK_SOURCE_GENERATOR "")
  set(CPACK_PACKAGE_FILE_NAME "adder-${PROJECT_VERSION}-Windows-${CMAKE_SYSTEM_PROCESSOR}")
  set(CPACK_STRIP_FILES ON)
  include(CPack)
  return()
endif()

set(data "${CMAKE_INSTALL_DATADIR}")
set(package_folder "${data}/cmake/adder")

install(TARGETS adder RUNTIME DESTINATION "${CMAKE_INSTALL_BINDIR}")
install(FILES README.md LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(DIRECTORY editors DESTINATION "${data}/adder" PATTERN node_modules EXCLUDE)
install(FILES editors/kate/beebasm.xml editors/kate/octo.xml
        DESTINATION "${data}/org.kde.syntax-highlighting/syntax")

# The man page is made by running the program, which a cross build cannot do.
if(NOT CMAKE_CROSSCOMPILING)
  set(man_page "${PROJECT_BINARY_DIR}/packaging/adder.1")
  install(CODE "
    set(PROGRAM [[$<TARGET_FILE:adder>]])
    set(TEMPLATE [[${PROJECT_SOURCE_DIR}/packaging/adder.1.in]])
    set(OUTPUT [[${man_page}]])
    set(VERSION [[${PROJECT_VERSION}]])
    set(DOCDIR [[${CMAKE_INSTALL_DOCDIR}]])
    include([[${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake]])")
  install(FILES "${man_page}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()

# Debian's zsh looks in site-functions only under /usr/local.
install(FILES packaging/adder.bash DESTINATION "${data}/bash-completion/completions" RENAME adder)
install(FILES packaging/adder.fish DESTINATION "${data}/fish/vendor_completions.d")
install(FILES packaging/adder.zsh DESTINATION "${data}/zsh/site-functions" RENAME _adder)
install(FILES packaging/adder.zsh DESTINATION "${data}/zsh/vendor-completions" RENAME _adder)

# The package names a program to run, so it suits a project for any architecture, or for none.
configure_package_config_file(packaging/adderConfig.cmake.in packaging/adderConfig.cmake
                              INSTALL_DESTINATION "${package_folder}"
                              PATH_VARS CMAKE_INSTALL_BINDIR)
write_basic_package_version_file(packaging/adderConfigVersion.cmake
                                 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES "${PROJECT_BINARY_DIR}/packaging/adderConfig.cmake"
              "${PROJECT_BINARY_DIR}/packaging/adderConfigVersion.cmake"
        DESTINATION "${package_folder}")

set(CPACK_GENERATOR TGZ)
find_program(ADDER_DPKG dpkg)
if(ADDER_DPKG)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_FILE_NAME "adder-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_VENDOR "The adder authors")
set(CPACK_PACKAGE_CONTACT "The adder authors")
set(CPACK_PACKAGE_DESCRIPTION "adder assembles BeebAsm and Octo programs, converts their pictures and
maps, and writes discs, tapes, ROMs and playable web pages.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
if(NOT ADDER_PROGRAM_LINK_OPTIONS MATCHES "-static")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()
include(CPack)

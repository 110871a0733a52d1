# Defines found::onnxruntime. Debian 12 has no package, so the library comes from its makers' wheel, which runs on any
# current Linux, and the headers, which that lacks, from conda-forge's build of the same version.
include(FetchContent)

set(onnxruntime_version 1.24.2)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  set(wheel 01/8a/e2d4332ae18d6383376e75141cd914256bee12c3cc439f42260eb176ceb9)
  set(wheel_hash 76c44fc9a89dcefcd5a4ab5c6bbbb9ff1604325ab2d5d0bc9ff5a9cba7b37f4a)
else()
  set(wheel 35/af/ad86cfbfd65d5a86204b3a30893e92c0cf3f1a56280efc5a12e69d81f52d)
  set(wheel_hash 09aa6f8d766b4afc3cfba68dd10be39586b49f9462fbd1386c5d5644239461ca)
endif()
set(platform manylinux_2_27_${CMAKE_SYSTEM_PROCESSOR}.manylinux_2_28_${CMAKE_SYSTEM_PROCESSOR})
set(package onnxruntime-cpp-${onnxruntime_version}-hc421db2_0_cpu)
FetchContent_Declare(onnxruntime_wheel DOWNLOAD_NAME wheel.zip DOWNLOAD_EXTRACT_TIMESTAMP OFF SOURCE_SUBDIR none
  URL https://files.pythonhosted.org/packages/${wheel}/onnxruntime-${onnxruntime_version}-cp312-cp312-${platform}.whl
  URL_HASH SHA256=${wheel_hash})
FetchContent_Declare(onnxruntime_headers DOWNLOAD_NAME headers.zip DOWNLOAD_EXTRACT_TIMESTAMP OFF SOURCE_SUBDIR none
  URL https://conda.anaconda.org/conda-forge/linux-64/${package}.conda
  URL_HASH SHA256=b7bfb985994f2fd5efec3e513e07f4ee54b5b452db93f9e3c377fbffc4a1561c)
FetchContent_MakeAvailable(onnxruntime_wheel onnxruntime_headers)

set(onnxruntime_folder ${PROJECT_BINARY_DIR}/onnxruntime)
set(onnxruntime_library ${onnxruntime_folder}/libonnxruntime.so.1)
set(onnxruntime_notices ${onnxruntime_wheel_SOURCE_DIR}/onnxruntime/LICENSE ${onnxruntime_wheel_SOURCE_DIR}/onnxruntime/ThirdPartyNotices.txt)
file(ARCHIVE_EXTRACT INPUT ${onnxruntime_headers_SOURCE_DIR}/pkg-${package}.tar.zst DESTINATION ${onnxruntime_folder} PATTERNS include)
file(COPY_FILE ${onnxruntime_wheel_SOURCE_DIR}/onnxruntime/capi/libonnxruntime.so.${onnxruntime_version} ${onnxruntime_library} ONLY_IF_DIFFERENT)

add_library(found::onnxruntime SHARED IMPORTED GLOBAL)
set_target_properties(found::onnxruntime PROPERTIES IMPORTED_LOCATION ${onnxruntime_library} IMPORTED_SONAME libonnxruntime.so.1
  INTERFACE_INCLUDE_DIRECTORIES ${onnxruntime_folder}/include/onnxruntime/core/session)

# All that building and testing need, for a Linux system without apt or without root. ./run uses it by itself.
name: saccade
channels: [conda-forge, nodefaults]
dependencies:
  - ccache
  - cmake >=3.25
  - gcc_linux-64 13.*
  - gxx_linux-64 13.*
  - ninja
  - python
  - pkg-config
  # Libraries
  - cli11
  - cpp-httplib 0.18.*
  - eigen 3.4.*
  - ffmpeg
  - fmt 10.*
  - lcms2
  - libboost-devel
  - libexif
  - libhwy
  - libitk-devel 5.4.*  # for its GDCM
  - libjpeg-turbo
  - libopencv 4.* headless*
  - libpng
  - libsodium
  - libtiff
  - minizip
  - nlohmann_json
  - pango
  - expat  # these two for Pango's pkg-config files
  - glib
  - pugixml
  - sqlitecpp
  - tbb-devel
  - xxhash
  - zlib
  - zstd
  # Tests
  - gmock
  - gtest
  - libsvm
  - nginx
  - nodejs
  - rapidcheck

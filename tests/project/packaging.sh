#!/usr/bin/env bash
# packaging.sh ROOT
# A user's project gets the library in each documented way.
set -euo pipefail
root=$1
consumer=$root/tests/project/consumer
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
set -x

# The Debian package, unpacked somewhere else than it was made for, serves find_package and pkg-config.
cmake -S "$root" -B package -DSAYSO_BUILD_PROGRAM=OFF
(cd package && cpack -G DEB)
[[ $(dpkg-deb --field package/*.deb Depends) == *libxtensor-dev*libsndfile1-dev* ]]
dpkg-deb --extract package/*.deb tree

cmake -S "$consumer" -B installed -DHOW=find_package -DCMAKE_PREFIX_PATH="$PWD/tree/usr"
cmake --build installed
installed/consumer

export PKG_CONFIG_PATH=$PWD/tree/usr/share/pkgconfig
read -ra compile_flags <<<"$(pkg-config --cflags sayso-io)"
read -ra link_flags <<<"$(pkg-config --libs sayso-io)"
[[ $("${CXX:-c++}" -std=c++20 "${compile_flags[@]}" -M "$consumer/main.cpp") == *"$PWD/tree/"*sayso/io.hpp* ]]
"${CXX:-c++}" installed/CMakeFiles/consumer.dir/main.cpp.o "${link_flags[@]}" -o linked
./linked

# As a subproject, sayso adds no program, test, install rule, build type or flag.
git init --quiet --initial-branch=main repository
cp -r "$root"/{CMakeLists.txt,.cmake,include} repository
git -C repository add .
git -C repository -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false commit --quiet -m Copy
for way in add_subdirectory="$root" FetchContent="file://$PWD/repository"; do
  build=${way%%=*}
  cmake -S "$consumer" -B "$build" -DHOW="$build" -DSOURCE="${way#*=}" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
  [[ $(grep -c '"command"' "$build/compile_commands.json") == 1 ]]
  [[ $(grep -cE ' -(march|W|O)' "$build/compile_commands.json") == 0 ]]
  [[ $(ctest --test-dir "$build" -N) == *"Total Tests: 0"* ]]
  cmake --install "$build" --prefix "$PWD/nothing"
  [[ ! -e nothing ]]
done
cmake --build FetchContent
FetchContent/consumer

# A missing dependency is named, with the package that has it.
[[ $(cmake -S "$root" -B no_xsimd -DCMAKE_DISABLE_FIND_PACKAGE_xsimd=ON 2>&1) == *"apt install libxsimd-dev"* ]]
[[ $(cmake installed -DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=ON 2>&1) == *"apt install nlohmann-json3-dev"* ]]

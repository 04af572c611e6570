#pragma once

#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <string>
#include <string_view>

namespace support {

/// A new folder that is removed, with its content, at the end of the test.
class scratch_folder {
 public:
  scratch_folder() { std::filesystem::create_directory(root_); }
  scratch_folder(const scratch_folder&) = delete;
  scratch_folder& operator=(const scratch_folder&) = delete;
  ~scratch_folder() { std::filesystem::remove_all(root_); }

  [[nodiscard]] const std::filesystem::path& root() const { return root_; }

  /// Writes a file, and any folders above it, and returns its path.
  std::filesystem::path put(const std::filesystem::path& name, std::string_view bytes) const {
    std::filesystem::create_directories((root_ / name).parent_path());
    std::ofstream(root_ / name, std::ios::binary) << bytes;
    return root_ / name;
  }

 private:
  std::filesystem::path root_ =
      std::filesystem::temp_directory_path() / ("sayso-test-" + std::to_string(std::random_device{}()));
};

inline std::string content_of(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace support

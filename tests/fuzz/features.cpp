// Any bytes give finite features, or `unusable_input`.
#include "sayso/io/feature_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace sayso;
  for (const auto& options :
       {io::read_options{}, io::read_options{.start_seconds = 0.01, .end_seconds = 0.03}}) {
    try {
      const auto series = io::read_features(io::input_file::from_bytes({data, size}), options);
      require(all_finite(frames_view<float>(series).values()), "a feature is not finite");
    } catch (const unusable_input&) {
      continue;
    }
  }
  return 0;
}

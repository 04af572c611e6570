#include <algorithm>
#include <cstddef>

#include "export.hpp"
#include "sayso/features.hpp"

namespace {

/// Builds the front end, then analyses every frame of each of `clips` clips of `length` samples.
template <class Cepstra>
double analyse(sayso::front_end_options<Cepstra> options, const float* samples, std::size_t clips,
               std::size_t length, float* cepstra) {
  options.endpointing.enabled = false;
  options.refuse_narrow_band = false;
  const sayso::front_end<Cepstra> front(options);
  for (std::size_t clip = 0; clip < clips; ++clip, samples += length) {
    const auto features = front({{samples, samples + length}, options.sample_rate_hz});
    cepstra = std::copy_n(features.data(), features.size(), cepstra);
  }
  return 0;
}

}  // namespace

SAYSO_EXPORT mfcc(const float* samples, std::size_t clips, std::size_t length, std::size_t rate,
                  float* cepstra) {
  return analyse<sayso::mel_cepstra>({.sample_rate_hz = static_cast<int>(rate)}, samples, clips, length,
                                     cepstra);
}

SAYSO_EXPORT lpc(const float* samples, std::size_t clips, std::size_t length, std::size_t rate,
                 std::size_t order, float* cepstra) {
  return analyse<sayso::lpc_cepstra>({.sample_rate_hz = static_cast<int>(rate),
                                      .framing = {.pre_emphasis = 0},
                                      .cepstra = {.count = order, .order = order}},
                                     samples, clips, length, cepstra);
}

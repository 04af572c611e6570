// Ready-made front ends: cepstra with the mean removed, then their deltas.
#pragma once

#include "sayso/features/filter_cepstra.hpp"
#include "sayso/features/front_end.hpp"
#include "sayso/features/lpc_cepstra.hpp"

namespace sayso {

using mel_front_end = front_end<mel_cepstra, mean_normalisation, deltas>;
using linear_front_end = front_end<linear_cepstra, mean_normalisation, deltas>;
using lpc_front_end = front_end<lpc_cepstra, mean_normalisation, deltas>;

/// Pandit, Kittler and Matas, section 2: 10 cepstra from order-10 LPC, and their slopes. The paper gives no
/// framing, so it is the library's.
inline lpc_front_end pandit_front_end(int sample_rate_hz = 8000) {
  return lpc_front_end({.sample_rate_hz = sample_rate_hz, .cepstra = {.count = 10, .order = 10}});
}

/// Li, Parthasarathy, Rosenberg and Tufts: 12 cepstra from order-10 LPC on 45 ms every 15 ms, and their
/// deltas over 5 frames.
inline lpc_front_end li_front_end(int sample_rate_hz = 8000) {
  return lpc_front_end({.sample_rate_hz = sample_rate_hz,
                        .framing = {.frame_ms = 45, .hop_ms = 15},
                        .cepstra = {.count = 12, .order = 10}});
}

}  // namespace sayso

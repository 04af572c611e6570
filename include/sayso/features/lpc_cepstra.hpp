#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "sayso/features/cepstra.hpp"
#include "sayso/signal/linear_prediction.hpp"

namespace sayso {

/// c_1 ... c_count of each frame's all-pole model. It covers the whole band up to half the sample rate.
struct lpc_cepstra {
  static constexpr std::string_view name = "lpc-cepstra";

  std::size_t count = 16;
  std::size_t order = 14;

  bool operator==(const lpc_cepstra&) const = default;

  [[nodiscard]] std::size_t dimension() const { return count; }
  [[nodiscard]] static double highest_hz(int sample_rate_hz) { return 0.5 * sample_rate_hz; }

  static void fields(auto& self, auto&& visit) {
    visit("count", self.count);
    visit("order", self.order);
  }

  class plan {
   public:
    plan(const lpc_cepstra& settings, int /*sample_rate_hz*/, std::size_t frame_length)
        : order_(settings.order), frame_length_(frame_length) {
      require(settings.count >= 1 && settings.count <= max_cepstra, "the count of cepstra must be from 1 to ",
              max_cepstra, ", not ", settings.count);
      require(order_ >= 1 && order_ <= max_order && order_ < frame_length, "the LPC order must be from 1 to ",
              max_order, " and less than the frame's ", frame_length, " samples, not ", order_);
    }

    [[nodiscard]] std::size_t padded_length() const { return frame_length_ + autocorrelation_padding; }
    [[nodiscard]] std::size_t scratch_size() const { return 2 * order_ + 1; }

    void operator()(std::span<frame_lanes> frames, std::span<frame_lanes> scratch,
                    std::span<frame_lanes> cepstra) const {
      const auto autocorrelation = scratch.first(order_ + 1);
      const auto predictor = scratch.subspan(order_ + 1, order_);
      autocorrelate(frames, frame_length_, autocorrelation);
      solve_predictor(autocorrelation, predictor);
      predictor_to_cepstra(predictor, cepstra);
    }

   private:
    static constexpr std::size_t max_order = 64;

    std::size_t order_;
    std::size_t frame_length_;
  };
};

}  // namespace sayso

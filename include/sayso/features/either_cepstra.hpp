#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <variant>

#include "sayso/features/cepstra.hpp"

namespace sayso {

/// One of two kinds of cepstra, chosen at run time. A composition that uses both then has one type of front
/// end, and everything that is built on it compiles once.
template <cepstra_policy First, cepstra_policy Second>
class either_cepstra {
 public:
  using choice = std::variant<First, Second>;

  either_cepstra() = default;
  either_cepstra(const First& first) : chosen_(first) {}
  either_cepstra(const Second& second) : chosen_(second) {}
  explicit either_cepstra(choice chosen) : chosen_(std::move(chosen)) {}

  bool operator==(const either_cepstra&) const = default;

  [[nodiscard]] std::size_t dimension() const {
    return first() ? first()->dimension() : second()->dimension();
  }
  [[nodiscard]] double highest_hz(int sample_rate_hz) const {
    return first() ? first()->highest_hz(sample_rate_hz) : second()->highest_hz(sample_rate_hz);
  }

  /// Null unless it is the one chosen.
  [[nodiscard]] const First* first() const { return std::get_if<0>(&chosen_); }
  [[nodiscard]] const Second* second() const { return std::get_if<1>(&chosen_); }
  [[nodiscard]] const choice& parameters() const { return chosen_; }

  class plan {
   public:
    plan(const either_cepstra& settings, int sample_rate_hz, std::size_t frame_length) {
      if (settings.first())
        first_.emplace(*settings.first(), sample_rate_hz, frame_length);
      else
        second_.emplace(*settings.second(), sample_rate_hz, frame_length);
    }

    [[nodiscard]] std::size_t padded_length() const {
      return first_ ? first_->padded_length() : second_->padded_length();
    }
    [[nodiscard]] std::size_t scratch_size() const {
      return first_ ? first_->scratch_size() : second_->scratch_size();
    }

    void operator()(std::span<frame_lanes> frames, std::span<frame_lanes> scratch,
                    std::span<frame_lanes> cepstra) const {
      first_ ? (*first_)(frames, scratch, cepstra) : (*second_)(frames, scratch, cepstra);
    }

   private:
    std::optional<typename First::plan> first_;
    std::optional<typename Second::plan> second_;
  };

 private:
  choice chosen_;
};

}  // namespace sayso

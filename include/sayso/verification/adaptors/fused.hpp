#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "sayso/core/frozen.hpp"
#include "sayso/fusion/policy.hpp"
#include "sayso/verification/calibration/held_out.hpp"

namespace sayso {

/// A scorer whose speaker score is a weighted sum of its parts' (eq. 8 of Li et al.), and whose phrase score
/// is the mean of those that have one. Weights are fitted on speakers whom the parts were trained without.
template <fusion_policy Fusion, scorer... Parts>
  requires(sizeof...(Parts) > 0)
class fused {
 public:
  static constexpr std::string_view name = "fused";
  static constexpr bool reads_prompts = (prompted<Parts> && ...);
  static constexpr std::size_t size = sizeof...(Parts);

  struct options {
    std::tuple<typename Parts::options...> parts{};
    Fusion fusion{};
  };

  using prepared = frozen<std::tuple<typename Parts::prepared...>>;
  using speaker_model = frozen<std::tuple<typename Parts::speaker_model...>>;

  struct stored {
    frozen<std::tuple<Parts...>> parts;
    linear_fusion weights{};

    static void fields(auto& self, auto&& visit) {
      visit("parts", self.parts);
      visit("weights", self.weights);
    }
  };

  fused() = default;
  explicit fused(stored values) : stored_(std::move(values)) {}

  static fused train(std::span<const utterance> background, const options& settings = {},
                     const execution& context = {}) {
    if constexpr (needs_trials)
      return train_and_try(background, settings, {}, context).scorer;
    else
      return train_parts(background, settings, context).weighted(settings.fusion, {});
  }

  static tried<fused> train_and_try(std::span<const utterance> background, const options& settings,
                                    const held_out_options& held_out, const execution& context) {
    const auto unweighted = [&](std::span<const utterance> seen) {
      return train_parts(seen, settings, context);
    };
    auto trials = held_out_trials(background, unweighted, held_out, context);
    auto world = unweighted(background).weighted(settings.fusion, detail::span_of(trials));
    return {std::move(world), std::move(trials)};
  }

  [[nodiscard]] prepared prepare(const utterance& spoken) const {
    return for_each_part<prepared>([&](auto i) { return part<i>().prepare(spoken); });
  }

  [[nodiscard]] speaker_model enrol(std::span<const prepared> takes) const {
    return for_each_part<speaker_model>([&](auto i) { return enrol_part(part<i>(), takes, share_of<i>); });
  }

  [[nodiscard]] evidence score(const speaker_model& model, const prepared& attempt,
                               workspace& scratch) const {
    return join(score_parts(model, attempt, scratch));
  }

  [[nodiscard]] std::array<evidence, size> score_parts(const speaker_model& model, const prepared& attempt,
                                                       workspace& scratch) const {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return std::array{score_with(part<I>(), std::get<I>(*model), std::get<I>(*attempt), scratch)...};
    }(std::index_sequence_for<Parts...>{});
  }

  [[nodiscard]] evidence join(std::span<const evidence> parts) const {
    evidence result;
    std::array<double, size> speaker_scores{};
    double phrase_scores = 0;
    for (std::size_t i = 0; i < size; ++i) {
      speaker_scores.at(i) = parts[i].speaker;
      result.familiar = result.familiar && parts[i].familiar;
      result.cut_off = result.cut_off || parts[i].cut_off;
      if (!parts[i].phrase) continue;
      result.phrase = result.phrase.value_or(0) + *parts[i].phrase;
      ++phrase_scores;
    }
    result.speaker = stored_.weights(speaker_scores);
    if (result.phrase) *result.phrase /= phrase_scores;
    return result;
  }

  template <std::size_t Index>
  [[nodiscard]] const auto& part() const {
    return std::get<Index>(*stored_.parts);
  }

  [[nodiscard]] const stored& parameters() const { return stored_; }

 private:
  template <std::size_t Index>
  using part_type = std::tuple_element_t<Index, std::tuple<Parts...>>;

  static constexpr bool needs_trials = !requires { requires !Fusion::needs_trials; };

  /// A frozen tuple of make(0), make(1), ..., each index a compile-time constant.
  template <class Result, class Make>
  static Result for_each_part(const Make& make) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      return Result{std::in_place, make(std::integral_constant<std::size_t, Index>{})...};
    }(std::index_sequence_for<Parts...>{});
  }

  template <std::size_t Index>
  static const typename part_type<Index>::prepared& share_of(const prepared& take) {
    return std::get<Index>(*take);
  }

  /// Parts of one type share this code.
  template <class Part>
  [[gnu::noinline]] static auto enrol_part(const Part& part, std::span<const prepared> takes,
                                           const typename Part::prepared& (*share)(const prepared&)) {
    std::vector<typename Part::prepared> own;
    for (const auto& take : takes) own.push_back(share(take));
    return part.enrol(detail::span_of(own));
  }

  [[gnu::cold]] static fused train_parts(std::span<const utterance> background, const options& settings,
                                         const execution& context) {
    return fused(stored{for_each_part<decltype(stored::parts)>([&](auto i) {
      return detail::train_part<part_type<i>>(background, std::get<i>(settings.parts), context);
    })});
  }

  /// Fits on the trials of familiar phrases, if there are any.
  [[gnu::cold]] fused weighted(const Fusion& fusion, std::span<const held_out_trial> trials) && {
    bool any_familiar = false;
    for (const auto& trial : trials) any_familiar = any_familiar || trial.familiar();
    const auto table = [&](trial_label label) {
      std::vector<double> scores;
      for (const auto& trial : trials)
        if (trial.label == label && trial.familiar() == any_familiar)
          for (const evidence& each : trial.scores) scores.push_back(each.speaker);
      require(!needs_trials || !scores.empty(), detail::too_few_trials);
      return to_matrix(frames_view(scores.data(), scores.size() / size, size));
    };
    stored_.weights = fusion.fit(table(trial_label::target), table(trial_label::impostor));
    return std::move(*this);
  }

  stored stored_;
};

}  // namespace sayso

#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "../world.hpp"
#include "sayso/io/speaker_file.hpp"
#include "sayso/verification/identify.hpp"
#include "sayso/verification/review.hpp"

namespace cli {

/// Any sayso::basic_verifier behind the program's interface.
template <sayso::scorer Verifier>
class world_of final : public world {
 public:
  explicit world_of(Verifier verifier) : verifier_(std::move(verifier)) {}

  static std::unique_ptr<world> train_with(const training& job,
                                           const typename Verifier::scorer_type::options& scorer) {
    return std::make_unique<world_of>(Verifier::train(job.background, {scorer, job.decision}, job.context));
  }

  static std::unique_ptr<world> train(const training& job) { return train_with(job, {}); }

  static std::unique_ptr<world> load(const sayso::io::model_file& file) {
    return std::make_unique<world_of>(file.get<Verifier>());
  }

  [[nodiscard]] world_summary summary() const override {
    return {verifier_.sample_rate_hz(), verifier_.decision_settings(), verifier_.lowest_supported_rate(),
            verifier_.fingerprint()};
  }

  [[nodiscard]] std::vector<sayso::take_remark> review(
      std::span<const sayso::utterance> takes) const override {
    return sayso::review(verifier_, takes);
  }

  [[nodiscard]] speaker enrol(std::span<const sayso::utterance> takes) const override {
    return std::make_shared<speaker_model>(verifier_.enrol(takes));
  }

  [[nodiscard]] std::span<const sayso::utterance> takes_of(const speaker& claimed) const override {
    return model_of(claimed).takes;
  }

  [[nodiscard]] attempt prepare(const sayso::utterance& spoken) const override {
    auto ready = std::make_shared<prepared>(verifier_.prepare(spoken));
    ready->spoken.speech = {};  // only enrolment needs the audio, and `score` holds many attempts
    return ready;
  }

  [[nodiscard]] sayso::verdict verify(const speaker& claimed, const attempt& ready, sayso::workspace& scratch,
                                      const sayso::verify_options& options) const override {
    return verifier_.verify(model_of(claimed), *static_cast<const prepared*>(ready.get()), scratch, options);
  }

  [[nodiscard]] sayso::identification identify(std::span<const speaker> speakers,
                                               const sayso::utterance& spoken,
                                               const sayso::verify_options& options) const override {
    std::vector<speaker_model> models;
    for (const auto& each : speakers) models.push_back(model_of(each));
    return sayso::identify(verifier_, models, spoken, options);
  }

  void save(const std::filesystem::path& path, const sayso::io::save_options& options) const override {
    sayso::io::save(path, verifier_, options);
  }

  void save_speaker(const std::filesystem::path& path, const speaker& enrolled, bool replace) const override {
    sayso::io::save_speaker(path, model_of(enrolled), replace);
  }

  [[nodiscard]] speaker load_speaker(const std::filesystem::path& path) const override {
    return std::make_shared<speaker_model>(sayso::io::load_speaker(verifier_, path));
  }

 private:
  using speaker_model = typename Verifier::speaker_model;
  using prepared = typename Verifier::prepared;

  static const speaker_model& model_of(const speaker& claimed) {
    return *static_cast<const speaker_model*>(claimed.get());
  }

  Verifier verifier_;
};

}  // namespace cli

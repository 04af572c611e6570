// Tables 2 and 3 of Li et al., with the paper's front end and model size, on the protocols named (by default
// digit-string, digit-word and phone-word).
#include <cstdio>
#include <exception>
#include <string>
#include <vector>

#include "protocol_lists.hpp"
#include "sayso/io/model_file.hpp"
#include "sayso/verification/hmm_nda_verifier.hpp"

namespace {

using namespace sayso;

struct row {
  std::string system;
  double mean = 0;
  double median = 0;
  double pooled = 0;
  double bytes = 0;
};

template <scorer S>
row measure(const char* system, const S& world, const experiments::protocol_lists& lists) {
  const auto models = lists.enrol(world);
  const auto speakers = lists.by_speaker(lists.score(world, models));
  const auto rates = per_speaker_equal_error_rate(speakers);
  return {system, rates.mean, rates.median, equal_error_rate(pooled(speakers)),
          static_cast<double>(io::to_bytes(models.begin()->second).size())};
}

template <covariance_policy Covariance>
using nda = nda_scorer<Covariance, lpc_front_end>;

/// R_I comes from five takes of each background speaker, as from the paper's roster B_s.
template <covariance_policy Covariance>
typename nda<Covariance>::options nda_options(bool normalise = true) {
  return {.front_end = li_front_end(), .normalise = normalise, .impostor_takes = 5};
}

template <covariance_policy Covariance>
row measure_nda(const char* system, const experiments::protocol_lists& lists, bool normalise = true) {
  return measure(system, nda<Covariance>::train(lists.background, nda_options<Covariance>(normalise)), lists);
}

std::vector<row> measure_all(const experiments::protocol_lists& lists) {
  using hybrid =
      fused<lda_fusion, normalised<hmm_scorer<lpc_front_end>, cohort_norm>, nda<pooled_covariance>>;
  const hmm_scorer<lpc_front_end>::options hmm{
      .front_end = li_front_end(), .models = li_word_models, .relative_to_world = false};
  const auto world =
      hybrid::train(lists.background, {.parts = {{.scorer = hmm}, nda_options<pooled_covariance>()}});
  return {measure_nda<within_class_scatter>("LDA", lists, false),
          measure_nda<unpooled_covariance>("NDA, unpooled", lists),
          measure("NDA, pooled", world.part<1>(), lists),
          measure_nda<ridge_covariance>("NDA, pooled with a ridge", lists),
          measure("HMM", world.part<0>().inner(), lists),
          measure("HMM with cohort", world.part<0>(), lists),
          measure("Hybrid", world, lists)};
}

}  // namespace

int main(int count, char** arguments) try {
  std::vector<std::string> protocols(arguments + 1, arguments + count);
  if (protocols.empty()) protocols = {"digit-string", "digit-word", "phone-word"};
  for (const auto& protocol : protocols) {
    const auto a = measure_all(experiments::protocol_lists(protocol + "-a"));
    const auto b = measure_all(experiments::protocol_lists(protocol + "-b"));
    std::printf("| %s | Mean EER %% | Median EER %% | Pooled EER %% | Bytes |\n|---|--:|--:|--:|--:|\n",
                protocol.c_str());
    for (std::size_t i = 0; i < a.size(); ++i)
      std::printf("| %s | %.2f | %.2f | %.2f | %.0f |\n", a[i].system.c_str(), 50 * (a[i].mean + b[i].mean),
                  50 * (a[i].median + b[i].median), 50 * (a[i].pooled + b[i].pooled),
                  (a[i].bytes + b[i].bytes) / 2);
    std::puts("");
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}

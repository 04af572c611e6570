#include "dtw_options.hpp"
#include "sayso/verification/dtw_verifier.hpp"
#include "world_of.hpp"

namespace cli {

system dtw_system() {
  using dtw_world = world_of<sayso::dtw_verifier<>>;
  const auto train = [](const training& job) {
    return dtw_world::train_with(job, {.scorer = dtw_system_options(job.features)});
  };
  return {train, dtw_world::load};
}

}  // namespace cli

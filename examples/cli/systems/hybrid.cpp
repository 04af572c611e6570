#include "sayso/verification/hmm_nda_verifier.hpp"
#include "world_of.hpp"

namespace cli {

system hybrid_system() {
  using hybrid_world = world_of<sayso::hmm_nda_verifier<>>;
  return {[](const training& job) { return hybrid_world::train_with(job, {}); }, hybrid_world::load};
}

}  // namespace cli

#include "sayso/verification/hmm_verifier.hpp"
#include "world_of.hpp"

namespace cli {

system hmm_system() {
  using hmm_world = world_of<sayso::hmm_verifier<>>;
  return {[](const training& job) { return hmm_world::train_with(job, {}); }, hmm_world::load};
}

}  // namespace cli

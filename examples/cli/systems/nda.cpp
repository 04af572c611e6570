#include "sayso/verification/nda_verifier.hpp"
#include "world_of.hpp"

namespace cli {

system nda_system() {
  using nda_world = world_of<sayso::nda_verifier<>>;
  return {[](const training& job) { return nda_world::train_with(job, {}); }, nda_world::load};
}

}  // namespace cli

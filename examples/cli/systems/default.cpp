#include "sayso/verification/default_verifier.hpp"
#include "world_of.hpp"

namespace cli {

using default_world = world_of<sayso::default_verifier>;

system default_system() { return {default_world::train, default_world::load}; }

std::unique_ptr<world> built_in_world() {
  throw std::runtime_error("this build has no built-in world model");
}

}  // namespace cli

#include "sayso/io/built_in_world.hpp"
#include "world_of.hpp"

namespace cli {

using default_world = world_of<sayso::default_verifier>;

system default_system() { return {default_world::train, default_world::load}; }

std::unique_ptr<world> built_in_world() {
  return std::make_unique<default_world>(sayso::io::built_in_world());
}

}  // namespace cli

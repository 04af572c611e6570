// expect: a search policy needs
#include "sayso/search.hpp"

struct nameless {
  void run(sayso::search_state& state) const { state.start(sayso::direction::backward); }
};

int main() {
  sayso::search_subsets(
      nameless{}, [](const sayso::feature_subset&) { return 0.0; }, 3);
}

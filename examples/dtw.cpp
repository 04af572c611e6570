// DTW alone, on any multivariate series.
#include "sayso/dtw.hpp"

#include <iostream>
#include <vector>

int main() {
  const sayso::matrix<float> a{{0, 0}, {1, 2}, {3, 1}};  // frames x features
  const sayso::matrix<float> b{{0, 0}, {1, 2}, {1, 2}, {3, 2}};

  const sayso::dtw<sayso::euclidean, sayso::slanted_band> warp;
  const sayso::warp_cost cost = warp.distance(a, b);  // raw 2, normalised 2 / 7
  const sayso::alignment match = warp.align(a, b);    // path (0,0) (1,1) (1,2) (2,3)

  const sayso::series_set<float> cohort = warp.pack(std::vector{a, b});
  std::vector<sayso::warp_cost> costs(cohort.size());
  sayso::workspace scratch;
  warp.distances(a, cohort, costs, {.scratch = &scratch, .abandon_above = 0.1});

  for (const auto [i, j] : match.path) std::cout << '(' << i << ',' << j << ") ";
  std::cout << "costs " << cost.raw << '\n';
  return cost.raw == 2 && match.path.size() == 4 && costs[0].found() && !costs[1].found() ? 0 : 1;
}

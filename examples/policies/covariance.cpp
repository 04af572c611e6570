// A new covariance policy: trust only how other speakers vary from take to take.
#include <iostream>
#include <vector>

#include "sayso/discriminant.hpp"

struct borrowed_covariance {
  static constexpr std::string_view name = "borrowed-covariance";

  sayso::matrix<double> operator()(const sayso::moments& /*targets*/, const sayso::moments& /*impostors*/,
                                   const sayso::compensation& group) const {
    return sayso::shrunk(group.within, 0.01);
  }
};

int main() {
  // Takes differ in the first number, and speakers in the second.
  const std::vector<sayso::matrix<double>> other_speakers{{{-9, 1}, {9, 1}}, {{-8, 2}, {8, 2}}};
  const sayso::matrix<double> impostors{{-9, 1}, {9, 1}, {-8, 2}, {8, 2}};
  sayso::matrix<double> one_take = sayso::zero_matrix<double>(1, 2);
  one_take(0, 0) = 7;
  one_take(0, 1) = 4;

  const auto group = sayso::compensation_from(other_speakers);
  const auto line = sayso::fit_nda(one_take, impostors, borrowed_covariance{}, group);
  const double owner = line(std::vector{-7.0, 4.0});
  const double stranger = line(std::vector{7.0, 2.0});
  std::cout << "owner: " << owner << ", stranger: " << stranger << '\n';
  return owner > 0 && stranger < 0 ? 0 : 1;
}

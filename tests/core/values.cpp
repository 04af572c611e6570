#include <boost/test/unit_test.hpp>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "sayso/core.hpp"
#include "support/checks.hpp"

BOOST_AUTO_TEST_SUITE(values)

BOOST_AUTO_TEST_CASE(any_expression_becomes_frames_by_features) {
  const xt::xtensor<double, 2, xt::layout_type::column_major> columns{{1, 2, 3}, {4, 5, 6}};
  const sayso::matrix<float> doubled{{2, 4, 6}, {8, 10, 12}};
  BOOST_CHECK(sayso::to_matrix(2 * columns) == doubled);
  const sayso::matrix<float> one_feature{{7}, {8}};
  BOOST_CHECK(sayso::to_matrix(xt::xtensor<int, 1>{7, 8}) == one_feature);
  BOOST_CHECK_EXCEPTION(sayso::to_matrix(xt::xtensor<float, 3>{{{1}}}), std::invalid_argument,
                        support::mentions("not 3"));
}

BOOST_AUTO_TEST_CASE(a_value_that_is_not_finite_is_found_anywhere) {
  constexpr std::size_t size = 37;
  const std::vector<float> clean(size, std::numeric_limits<float>::max());
  BOOST_TEST(sayso::all_finite<float>(clean));
  for (const float bad : {std::numeric_limits<float>::quiet_NaN(), -std::numeric_limits<float>::infinity()})
    for (std::size_t i = 0; i < size; ++i) {
      auto spoilt = clean;
      spoilt[i] = bad;
      BOOST_TEST(!sayso::all_finite<float>(spoilt));
    }
}

BOOST_AUTO_TEST_CASE(a_subset_is_sorted_and_checked) {
  const sayso::feature_subset subset{2, 0};
  BOOST_CHECK(subset.with(100).without(0) == sayso::feature_subset({2, 100}));
  const sayso::matrix<float> series{{1, 2, 3}, {4, 5, 6}};
  const sayso::matrix<float> chosen{{1, 3}, {4, 6}};
  BOOST_CHECK(sayso::select_features<float>(series, subset) == chosen);
  BOOST_CHECK_EXCEPTION(sayso::select_features<float>(series, {3}), std::invalid_argument,
                        support::mentions("feature 3"));
  BOOST_CHECK_EXCEPTION(sayso::feature_subset({4, 4}), std::invalid_argument, support::mentions("twice"));
}

BOOST_AUTO_TEST_CASE(integer_samples_are_scaled_to_full_scale) {
  const std::vector<float> expected{-1, 0.5};
  BOOST_TEST(sayso::make_audio(std::vector<std::int16_t>{-32768, 16384}, 8000).samples == expected);
  BOOST_TEST(sayso::make_audio(std::vector<std::int32_t>{INT32_MIN, 1 << 30}, 8000).samples == expected);
  BOOST_TEST(sayso::make_audio(std::vector<double>{-1, 0.5}, 8000).samples == expected);
  BOOST_CHECK_THROW(sayso::make_audio(expected, 0), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(texts_are_compared_word_by_word) {
  BOOST_TEST(sayso::phrase_of("  Open,\tSESAME  café\r\n") == "open sesame café");
  BOOST_TEST(sayso::words_of(" , ").empty());
}

BOOST_AUTO_TEST_CASE(a_fingerprint_sees_every_nested_value) {
  const auto print = [](float sample, std::optional<int> extra) {
    return sayso::fingerprint_of(std::pair(sayso::utterance{sayso::audio{{0, sample}, 8000}}, extra));
  };
  BOOST_TEST(print(1, 2) == print(1, 2));
  BOOST_TEST(print(1, 2) != print(-1, 2));
  BOOST_TEST(print(1, 2) != print(1, {}));
}

BOOST_AUTO_TEST_CASE(a_workspace_keeps_one_object_of_each_type) {
  sayso::workspace scratch;
  scratch.get<int>() = 3;
  scratch.get<double>() = 4;
  BOOST_TEST(scratch.get<int>() == 3);
  BOOST_TEST(scratch.get<double>() == 4);
}

BOOST_AUTO_TEST_CASE(a_frozen_value_is_shared_and_outlives_its_first_owner) {
  sayso::frozen<std::vector<int>> kept;
  BOOST_TEST(kept->empty());
  {
    const sayso::frozen first(std::vector{1, 2});
    kept = first;
    BOOST_TEST(kept->data() == first->data());
  }
  BOOST_TEST(sayso::fingerprint_of(kept) == sayso::fingerprint_of(std::vector{1, 2}));
}

BOOST_AUTO_TEST_CASE(equal_keys_keep_their_order) {
  BOOST_CHECK(sayso::detail::rising_order(std::vector{2.0, -1.0, 2.0, 0.5, -1.0}) ==
              (sayso::detail::positions{1, 4, 3, 0, 2}));
  BOOST_TEST(sayso::detail::joint_key("a", "z") < sayso::detail::joint_key("a b", "a"));
}

BOOST_AUTO_TEST_SUITE_END()

// A model file with any content and a right checksum is refused, or scores without touching memory that it
// does not own. An input is 8 bytes that overwrite one word of a real model's arrays, then a CBOR tree.
#include <array>
#include <limits>

#include "sayso/io/model_file.hpp"
#include "sayso/verification/default_verifier.hpp"
#include "support/every_scorer.hpp"
#include "support/synthetic_voices.hpp"

extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t most);

namespace {

using namespace sayso;
using io::detail::node;
using io::detail::number_at;

constexpr std::size_t patch_bytes = 8;

utterance take(std::uint64_t number) { return synthetic::voice(1).say("open", number); }

const utterance attempt = take(2);

template <class Verifier>
void load_and_score(std::string bytes) {
  try {
    const auto [world, speaker] =
        io::from_bytes<std::pair<Verifier, typename Verifier::speaker_model>>(std::move(bytes));
    const auto result = world.verify(speaker, attempt);
    if (result.accepted() && !std::isfinite(result.score)) throw std::domain_error("accepted with no score");
    static_cast<void>(world.enrol(std::span(speaker.takes).first(1)));
  } catch (const unusable_input&) {
    return;
  } catch (const std::invalid_argument&) {
    return;
  }
}

struct real_model {
  std::string tree, arrays;
  void (*use)(std::string);
};

template <class Verifier>
real_model trained(const std::vector<utterance>& background) {
  const auto world = Verifier::train(background);
  const auto bytes = io::to_bytes(std::pair(world, world.enrol({take(0), take(1)})));
  const auto tree = bytes.substr(io::detail::model_header_bytes, number_at<std::uint64_t>(bytes, 16));
  return {tree, bytes.substr(io::detail::model_header_bytes + tree.size()), load_and_score<Verifier>};
}

// With two phrases, the default verifier has a classifier.
const std::array real_models{trained<support::every_scorer>(synthetic::background({"open"}, 8, 4)),
                             trained<default_verifier>(synthetic::background({"open", "shut"}, 8, 3))};

/// The lowest bit of an input picks the model.
const real_model& model_for(char first_byte) { return real_models[first_byte % 2 == 0 ? 0 : 1]; }

/// The tree's values and lists. One item stands for a long list, so that cohorts do not crowd out settings.
void collect(node& value, std::vector<node*>& found, random_source& random) {
  if (!value.is_object()) found.push_back(&value);
  if (value.is_array() && value.size() > 6)
    collect(value[random.below(value.size())], found, random);
  else if (value.is_structured())
    for (node& child : value) collect(child, found, random);
}

/// Changes one value, or one list's length. Random bytes would mostly break the tree's keys.
void change(node& tree, random_source& random) {
  const auto one_of = [&](const auto& choices) { return choices[random.below(choices.size())]; };
  std::vector<node*> candidates{&tree};
  collect(tree, candidates, random);
  node& value = *one_of(candidates);
  if (value.is_array() && !value.empty()) {
    if (random.below(2) == 0)
      value.erase(random.below(value.size()));
    else
      value.push_back(node(value.back()));
  } else if (value.is_number_float()) {
    using limits = std::numeric_limits<double>;
    value = one_of(std::array{0.0, -1.0, 1e-30, 1e-3, 1e3, 1e30, 1e300, -1e300, limits::infinity(),
                              limits::quiet_NaN(), value.get<double>() * random.uniform(0, 4)});
  } else if (value.is_number()) {
    const auto old = value.get<std::uint64_t>(), large = std::uint64_t{1} << random.below(64);
    const auto next =
        one_of(std::array<std::uint64_t, 8>{0, 1, old - 1, old + 1, old / 2, old * 2, large, large - 1});
    value = random.below(8) == 0 ? node(static_cast<std::int64_t>(0 - next)) : node(next);
  } else if (value.is_boolean()) {
    value = !value.get<bool>();
  } else {
    value = one_of(std::array<node, 4>{"", "open", "open open", node::array({1})});
  }
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  random_source random(seed);
  if (size > patch_bytes && random.below(16) == 0) return LLVMFuzzerMutate(data, size, most);
  std::string input(patch_bytes, '\0');
  node tree;
  if (size > patch_bytes && random.below(4) == 0) try {
      const auto given = std::string_view(data, size).substr(patch_bytes);
      io::detail::check_cbor_limits(given);
      tree = node::from_cbor(given);
      input.assign(data, patch_bytes);
    } catch (const std::exception&) {
      return LLVMFuzzerMutate(data, size, most);
    }
  else {
    input[0] = static_cast<char>(random.below(2));
    tree = node::from_cbor(model_for(input[0]).tree);
  }
  if (random.below(8) == 0)
    for (char& each : std::span(input).subspan(1)) each = static_cast<char>(random.below(256));
  else
    change(tree, random);
  node::to_cbor(tree, input);
  return input.copy(data, most);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view input(data, size);
  if (size < patch_bytes) return 0;
  const real_model& real = model_for(input[0]);
  real.use(std::string(io::detail::model_magic).append(input));  // the header's own checks
  std::string arrays = real.arrays;
  if (const std::size_t word = number_at<std::uint32_t>(input, 0) >> 8U; word != 0)
    arrays.replace(word % (arrays.size() / 4) * 4, 4, input.substr(4, 4));
  real.use(io::detail::seal(input.substr(patch_bytes), arrays));
  return 0;
}

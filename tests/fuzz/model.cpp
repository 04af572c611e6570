// A model file with any content and a right checksum is refused, or scores without touching memory that it
// does not own. An input is 8 bytes that overwrite one word of a real model's arrays, then a CBOR tree.
#include <array>
#include <limits>

#include "sayso/io/model_file.hpp"
#include "support/every_scorer.hpp"
#include "support/synthetic_voices.hpp"

extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t most);

namespace {

using namespace sayso;
using io::detail::node;
using io::detail::number_at;
using verifier = support::every_scorer;
using models = std::pair<verifier, verifier::speaker_model>;

constexpr std::size_t patch_bytes = 8;

struct real_model {
  std::string header, tree, arrays;
  utterance attempt = synthetic::voice(1).say("open", 2);

  real_model() {
    auto world = verifier::train(synthetic::background({"open"}, 6, 3));
    auto speaker = world.enrol({synthetic::voice(1).say("open", 0), synthetic::voice(1).say("open", 1)});
    const auto bytes = io::to_bytes(models{std::move(world), std::move(speaker)});
    header = bytes.substr(0, io::detail::model_header_bytes);
    tree = bytes.substr(header.size(), number_at<std::uint64_t>(header, 16));
    arrays = bytes.substr(header.size() + tree.size());
  }
};

const real_model real;

/// Changes one value, or one list's length, somewhere in the tree. Random bytes would mostly break its keys.
void change(node& value, random_source& random) {
  const auto one_of = [&](const auto& choices) { return choices[random.below(choices.size())]; };
  if (value.is_structured() && !value.empty()) {
    const auto child = std::next(value.begin(), static_cast<std::ptrdiff_t>(random.below(value.size())));
    if (value.is_object() || random.below(8) != 0)
      change(*child, random);
    else if (random.below(2) == 0)
      value.erase(child);
    else
      value.push_back(node(*child));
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

void use(std::string bytes) {
  try {
    const auto [world, speaker] = io::from_bytes<models>(std::move(bytes));
    const auto result = world.verify(speaker, real.attempt);
    if (result.accepted() && !std::isfinite(result.score)) throw std::domain_error("accepted with no score");
    static_cast<void>(world.verify(world.enrol(speaker.takes), real.attempt));
  } catch (const unusable_input&) {
    return;
  } catch (const std::invalid_argument&) {
    return;
  }
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  random_source random(seed);
  if (size > patch_bytes && random.below(8) == 0) return LLVMFuzzerMutate(data, size, most);
  std::string input(patch_bytes, '\0');
  const std::string_view given = std::string_view(data, size).substr(std::min(size, patch_bytes));
  node tree;
  try {
    io::detail::check_cbor_limits(given);
    tree = node::from_cbor(random.below(2) == 0 ? given : real.tree);
  } catch (const std::exception&) {
    tree = node::from_cbor(real.tree);
  }
  if (random.below(4) == 0)
    for (char& each : input) each = static_cast<char>(random.below(256));
  else
    change(tree.contains("model") ? tree["model"] : tree, random);
  node::to_cbor(tree, input);
  return input.copy(data, most);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view input(data, size);
  if (size < patch_bytes) return 0;
  use(real.header.substr(0, 8).append(input));  // the header's own checks
  std::string arrays = real.arrays;
  if (const auto word = number_at<std::uint32_t>(input, 0); word != 0)
    arrays.replace(word % (arrays.size() / 4) * 4, 4, input.substr(4, 4));
  use(io::detail::seal(input.substr(patch_bytes), arrays));
  return 0;
}

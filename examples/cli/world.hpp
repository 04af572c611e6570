// Verifiers are composed at compile time; the program picks one at run time through this interface.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sayso/core/execution.hpp"
#include "sayso/core/feature_subset.hpp"
#include "sayso/core/utterance.hpp"
#include "sayso/core/workspace.hpp"
#include "sayso/io/model_file.hpp"
#include "sayso/verification/decision_options.hpp"
#include "sayso/verification/take_remark.hpp"
#include "sayso/verification/verdict.hpp"

namespace cli {

struct world_summary {
  int sample_rate_hz = 0;
  sayso::decision_options decision;
  double lowest_supported_rate = 0;
  std::uint64_t fingerprint = 0;
};

class world {
 public:
  // Opaque, and meaningful only to the world that made them.
  using speaker = std::shared_ptr<const void>;
  using attempt = std::shared_ptr<const void>;

  virtual ~world() = default;

  [[nodiscard]] virtual world_summary summary() const = 0;
  [[nodiscard]] virtual std::vector<sayso::take_remark> review(
      std::span<const sayso::utterance> takes) const = 0;
  [[nodiscard]] virtual speaker enrol(std::span<const sayso::utterance> takes) const = 0;
  [[nodiscard]] virtual std::span<const sayso::utterance> takes_of(const speaker& claimed) const = 0;
  [[nodiscard]] virtual attempt prepare(const sayso::utterance& spoken) const = 0;
  [[nodiscard]] virtual sayso::verdict verify(const speaker& claimed, const attempt& prepared,
                                              sayso::workspace& scratch,
                                              const sayso::verify_options& options) const = 0;
  [[nodiscard]] virtual sayso::identification identify(std::span<const speaker> speakers,
                                                       const sayso::utterance& spoken,
                                                       const sayso::verify_options& options) const = 0;

  virtual void save(const std::filesystem::path& path, const sayso::io::save_options& options) const = 0;
  virtual void save_speaker(const std::filesystem::path& path, const speaker& enrolled,
                            bool replace) const = 0;
  [[nodiscard]] virtual speaker load_speaker(const std::filesystem::path& path) const = 0;
};

struct training {
  std::span<const sayso::utterance> background{};
  sayso::decision_options decision;
  std::optional<sayso::feature_subset> features{};  ///< from `sayso select`
  sayso::execution context;
};

/// One value of --system.
struct system {
  std::unique_ptr<world> (*train)(const training&);
  std::unique_ptr<world> (*load)(const sayso::io::model_file&);
};

// Each is compiled apart, in systems/.
system default_system();
system dtw_system();
system hmm_system();
system nda_system();
system hybrid_system();
std::unique_ptr<world> built_in_world();

}  // namespace cli

// The only door to libsndfile's decoders.
#pragma once

#include <sndfile.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sayso/io/input_file.hpp"
#include "sayso/io/read_options.hpp"
#include "sayso/io/resample.hpp"

namespace sayso::io::detail {

/// The number that follows `label` in `text`, if any.
inline std::optional<std::uint64_t> number_after(std::string_view text, std::string_view label) {
  const auto at = text.find(label);
  std::uint64_t number = 0;
  if (at == std::string_view::npos ||
      std::from_chars(text.data() + at + label.size(), text.data() + text.size(), number).ec != std::errc{})
    return std::nullopt;
  return number;
}

class sound_file {
 public:
  explicit sound_file(input_file& file) : file_(file), size_(file.measure()), head_(file.read(1024)) {
    if (size_ == 0) file.refuse("is empty");
    if (head_.starts_with("OggS") && ends_inside_ogg_page()) refuse_as_truncated();
    file.seek(0);
    open();
    if (rate_hz() < min_sample_rate_hz || rate_hz() > max_sample_rate_hz)
      file.refuse(reason::wrong_sample_rate, "has a sample rate of ", rate_hz(), " Hz, outside ",
                  min_sample_rate_hz, " to ", max_sample_rate_hz, " Hz");
    if (cut_short()) refuse_as_truncated();
  }

  sound_file(const sound_file&) = delete;
  sound_file& operator=(const sound_file&) = delete;

  [[nodiscard]] int rate_hz() const { return info_.samplerate; }
  [[nodiscard]] std::size_t channels() const { return static_cast<std::size_t>(info_.channels); }

  /// The segment's samples, with the channels interleaved.
  std::vector<float> read(const read_options& options) {
    const auto wanted = segment_of(file_, options, frames(), channels(), rate_hz());
    seek(wanted.first);
    std::vector<float> samples;
    // Memory grows with what is decoded, not with what the header claims.
    for (std::size_t done = 0; done < wanted.count;) {
      const std::size_t asked = std::min(wanted.count - done, block_values / channels());
      samples.resize((done + asked) * channels());
      const std::size_t got = decode(&samples[done * channels()], asked);
      done += got;
      if (got == asked) continue;
      if (!length_is_estimated()) refuse_as_truncated();
      samples.resize(done * channels());
      break;
    }
    // The decoder stops at its estimate, which can fall far short when the bit rate varies.
    if (length_is_estimated() && std::cmp_equal(wanted.first + wanted.count, info_.frames) &&
        file_.read(trailing_tag_bytes).size() == trailing_tag_bytes)
      file_.refuse("is an MP3 file with no index, which cannot be decoded to its end", how_to_convert);
    return samples;
  }

 private:
  static constexpr std::size_t block_values = std::size_t{1} << 20U;
  static constexpr std::size_t trailing_tag_bytes = 1024;
  static constexpr std::string_view how_to_convert = "; convert it: ffmpeg -i IN OUT.wav";

  static std::streambuf& stream(void* self) { return static_cast<sound_file*>(self)->file_.bytes(); }

  void open() {
    SF_VIRTUAL_IO access{
        .get_filelen =
            [](void* self) { return static_cast<sf_count_t>(static_cast<sound_file*>(self)->size_); },
        .seek = [](sf_count_t offset, int whence, void* self) -> sf_count_t {
          const auto from = whence == SEEK_SET   ? std::ios::beg
                            : whence == SEEK_CUR ? std::ios::cur
                                                 : std::ios::end;
          return stream(self).pubseekoff(offset, from, std::ios::in);
        },
        .read = [](void* into, sf_count_t count, void* self) -> sf_count_t {
          try {
            return stream(self).sgetn(static_cast<char*>(into), count);
          } catch (const std::ios::failure&) {
            return 0;  // an exception cannot cross C; the short read is reported
          }
        },
        .write = nullptr,
        .tell = [](void* self) -> sf_count_t {
          return stream(self).pubseekoff(0, std::ios::cur, std::ios::in);
        }};
    static std::mutex opening;  // libsndfile keeps the cause of a failed open in a global
    const std::lock_guard lock(opening);
    handle_.reset(sf_open_virtual(&access, SFM_READ, &info_, this));
    if (!handle_) file_.refuse(why_not_opened());
  }

  [[nodiscard]] std::string why_not_opened() const {
    if (head_.starts_with("NIST_1A") && head_.find("shorten") != std::string::npos)
      return "is shorten-compressed SPHERE, which cannot be decoded; convert it: sph2pipe -f wav IN OUT.wav";
    if (head_.find("ftyp") == 4) return message("is M4A or MP4, which cannot be decoded", how_to_convert);
    return message("cannot be decoded (", sf_strerror(nullptr), ") and may be in another format",
                   how_to_convert);
  }

  [[nodiscard]] int container() const { return info_.format & SF_FORMAT_TYPEMASK; }

  /// An encoder that wrote to a pipe left no length, so the frames are counted, up to a bound.
  std::size_t frames() {
    if (info_.frames != SF_COUNT_MAX) return static_cast<std::size_t>(std::max<sf_count_t>(info_.frames, 0));
    const std::size_t count = skip(max_values / channels() + 1);
    if (count * channels() > max_values)
      file_.refuse(reason::too_long, "does not state its length and has over ", max_values, " samples");
    handle_.reset();
    file_.seek(0);
    info_ = {};
    open();
    return count;
  }

  /// As that of an MP3 file is, unless it starts with a Xing or Info frame.
  [[nodiscard]] bool length_is_estimated() const {
    return container() == SF_FORMAT_MPEG && head_.find("Xing") == std::string::npos &&
           head_.find("Info") == std::string::npos;
  }

  /// Where a codec cannot seek, it decodes its way there. MP3 needs a run-up, since a frame borrows bits
  /// from those before it.
  void seek(std::size_t frame) {
    const std::size_t run_up = container() == SF_FORMAT_MPEG ? 2 * static_cast<std::size_t>(rate_hz()) : 0;
    const std::size_t jump = info_.seekable != 0 && frame > run_up ? frame - run_up : 0;
    if (jump > 0 && sf_seek(handle_.get(), static_cast<sf_count_t>(jump), SEEK_SET) < 0)
      refuse_as_truncated();
    if (jump < frame && skip(frame - jump) < frame - jump) refuse_as_truncated();
  }

  /// Decodes and discards up to `most` frames, and returns how many there were.
  std::size_t skip(std::size_t most) {
    std::vector<float> block(65536);
    std::size_t count = 0;
    while (const std::size_t got = decode(block.data(), std::min(most - count, block.size() / channels())))
      count += got;
    return count;
  }

  std::size_t decode(float* into, std::size_t frames) {
    const sf_count_t got = sf_readf_float(handle_.get(), into, static_cast<sf_count_t>(frames));
    if (sf_error(handle_.get()) != 0) file_.refuse("is damaged or truncated: ", sf_strerror(handle_.get()));
    return static_cast<std::size_t>(got);
  }

  /// A page is 27 bytes, the last of which counts its segments, then their sizes, then the segments.
  bool ends_inside_ogg_page() {
    constexpr std::size_t header_bytes = 27, longest_page = 65307;
    file_.seek(size_ - std::min(size_, longest_page));
    const std::string tail = file_.read(longest_page);
    const auto page =
        std::string_view(tail).substr(std::min(tail.rfind("OggS\0", tail.size(), 5), tail.size()));
    if (page.size() < header_bytes) return !page.empty();
    const auto segments = static_cast<unsigned char>(page[header_bytes - 1]);
    std::size_t announced = header_bytes + segments;
    for (const char size : page.substr(header_bytes, segments)) announced += static_cast<unsigned char>(size);
    return page.size() < announced;
  }

  /// libsndfile reads a truncated file short without an error, and only notes it in its log.
  [[nodiscard]] bool cut_short() const {
    const auto present = static_cast<std::uint64_t>(info_.frames);
    if (container() == SF_FORMAT_NIST) return number_after(head_, "sample_count -i ").value_or(0) > present;
    std::array<char, 4096> buffer{};
    sf_command(handle_.get(), SFC_GET_LOG_INFO, buffer.data(), buffer.size());
    const std::string_view log = buffer.data();
    if (container() == SF_FORMAT_RF64)
      return number_after(log, "Data size : ").value_or(0) /
                 std::max<std::uint64_t>(number_after(log, "Block Align   : ").value_or(1), 1) >
             present;
    constexpr std::uint64_t placeholder = 0x7f000000;  // programs that write to a pipe put about 2^31 or 2^32
    const auto falls_short = [log](std::string_view label) {
      const auto declared = number_after(log, label).value_or(0);
      return declared < placeholder &&
             number_after(log, message(label, declared, " (should be ")).value_or(declared) < declared;
    };
    // The labels are those of WAV, AIFF, AU and Wave64.
    return std::ranges::any_of(std::array{"\ndata : ", "\n SSND : ", "\n  Data Size   : ", "riff : "},
                               falls_short);
  }

  [[noreturn]] void refuse_as_truncated() const {
    file_.refuse("is truncated: it ends before the sound that its header announces");
  }

  input_file& file_;
  std::size_t size_;
  std::string head_;
  SF_INFO info_{};
  std::unique_ptr<SNDFILE, decltype(&sf_close)> handle_{nullptr, &sf_close};
};

}  // namespace sayso::io::detail

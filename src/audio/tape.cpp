#include "audio/tape.h"

#include "core/error.h"
#include "core/utf8.h"

#include <cerrno>

namespace molt::audio {
namespace {

constexpr std::uint32_t frame_bytes = 4, header_bytes = 44;
/// WAV's sizes have 32 bits.
constexpr std::uint32_t most_data_bytes = (UINT32_MAX - header_bytes) / frame_bytes * frame_bytes;

void put(std::string& bytes, std::uint32_t value, int size) {
    for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> 8 * i);
}

} // namespace

Tape::Tape(std::filesystem::path path, Log log)
    : path_(std::move(path)), mixer_(Mixer::Decoding::InStep, std::move(log)) {
    std::error_code ignored; // opening the file says what is wrong
    std::filesystem::create_directories(path_.parent_path(), ignored);
    file_.open(path_, std::ios::binary);
    flush();
    seekable_ = file_.tellp() == 0;
    write_header(seekable_ ? 0 : most_data_bytes); // a pipe's reader goes on until it closes
    flush();
}

void Tape::write_header(std::uint32_t data_bytes) {
    bytes_ = "RIFF";
    put(bytes_, header_bytes - 8 + data_bytes, 4);
    bytes_ += "WAVEfmt ";
    put(bytes_, 16, 4); // the chunk's size
    put(bytes_, 1, 2);  // PCM
    put(bytes_, 2, 2);  // channels
    put(bytes_, rate, 4);
    put(bytes_, rate * frame_bytes, 4);
    put(bytes_, frame_bytes, 2);
    put(bytes_, 16, 2); // bits a sample
    bytes_ += "data";
    put(bytes_, data_bytes, 4);
    file_ << bytes_;
}

void Tape::flush() {
    if (!file_.flush())
        fail("{}: can't be written: {}", to_utf8(path_), std::generic_category().message(errno));
}

void Tape::record(std::span<const Cue> cues, double seconds) {
    owed_ += seconds * rate;
    const auto frames = static_cast<std::uint32_t>(std::lround(owed_));
    owed_ -= frames;
    if (frames * frame_bytes > most_data_bytes - data_bytes_)
        fail("{}: is full; a WAV file holds 4 GiB, which is six hours", to_utf8(path_));

    mix_.resize(std::size_t{2} * frames);
    mixer_.follow(cues);
    mixer_.render_in_step(mix_, rate);
    bytes_.clear();
    for (const float sample : mix_)
        put(bytes_, static_cast<std::uint32_t>(std::min(std::lrint(sample * 32768), 32767L)), 2);
    file_ << bytes_;
    flush();
    data_bytes_ += frames * frame_bytes;
    if (!seekable_) return;
    file_.seekp(0);
    write_header(data_bytes_);
    file_.seekp(0, std::ios::end);
    flush();
}

} // namespace molt::audio

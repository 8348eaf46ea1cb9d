// opusfile would do this, but only at 48 kHz, where libsndfile keeps a low rate that the file asks for.

#include "core/bytes.h"
#include "core/error.h"
#include "media/browser/block_decoder.h"

#include <ogg/ogg.h>
#include <opus_multistream.h>

#include <array>

namespace molt {
namespace {

/// Opus counts time in frames of this rate, which Ogg calls granules.
constexpr int full_rate = 48'000;

/// Gives the packets of a file's first stream, from any page on.
class OggPackets {
public:
    struct Page {
        std::string_view header, body;
        std::int64_t granule; ///< Where its last whole packet ends, or -1 if none does.
    };

    /// It reads only the pages' headers, since a sound is opened each time that it plays.
    explicit OggPackets(std::string_view file) {
        constexpr std::size_t fixed = 27;
        const std::string_view serial = file.substr(14, 4);
        for (std::size_t at = 0; (at = file.find("OggS")) != std::string_view::npos;) {
            file.remove_prefix(at);
            if (file.size() < fixed) break;
            const std::string_view header =
                file.substr(0, fixed + static_cast<std::uint8_t>(file[fixed - 1]));
            std::size_t size = 0;
            for (const char lace : header.substr(fixed)) size += static_cast<std::uint8_t>(lace);
            if (header.size() + size > file.size() || header.substr(14, 4) != serial) {
                file.remove_prefix(1);
                continue;
            }
            const ogg_page page = as_ogg(pages_.emplace_back(header, file.substr(header.size(), size)));
            pages_.back().granule = ogg_page_granulepos(&page);
            if (ogg_page_eos(&page)) break;
            file.remove_prefix(header.size() + size);
        }
        ogg_stream_init(&stream_, static_cast<int>(little_endian(serial)));
    }
    OggPackets(const OggPackets&) = delete;
    OggPackets& operator=(const OggPackets&) = delete;
    ~OggPackets() { ogg_stream_clear(&stream_); }

    [[nodiscard]] const std::vector<Page>& pages() const { return pages_; }
    /// The page on which the latest packet ended.
    [[nodiscard]] std::size_t page() const { return next_ - 1; }

    /// Good until the next call. Null at the end. What a damaged page held is skipped.
    const ogg_packet* next() {
        while (true) {
            const int status = ogg_stream_packetout(&stream_, &packet_);
            if (status > 0) return &packet_;
            if (status < 0) continue;
            if (next_ == pages_.size()) return nullptr;
            take_page();
        }
    }

    /// Goes on with the first packet that ends after that page.
    void skip_to_end_of(std::size_t page) {
        ogg_stream_reset(&stream_);
        next_ = page;
        take_page();
        while (ogg_stream_packetout(&stream_, &packet_) != 0) {
        }
    }

private:
    /// libogg's types have no const.
    static ogg_page as_ogg(const Page& page) {
        return {const_cast<unsigned char*>(unsigned_data(page.header)), std::ssize(page.header),
                const_cast<unsigned char*>(unsigned_data(page.body)), std::ssize(page.body)};
    }

    void take_page() {
        const Page& found = pages_[next_++];
        std::string header(found.header);
        ogg_page page = as_ogg({header, found.body});
        ogg_page_checksum_set(&page);
        if (header == found.header) ogg_stream_pagein(&stream_, &page);
    }

    std::vector<Page> pages_;
    std::size_t next_ = 0;
    ogg_stream_state stream_{};
    ogg_packet packet_{};
};

class OggOpusDecoder final : public BlockDecoder {
public:
    explicit OggOpusDecoder(std::string_view file) : packets_(file) {
        const ogg_packet* head = packets_.next();
        check(head != nullptr);
        read_head({reinterpret_cast<const char*>(head->packet), static_cast<std::size_t>(head->bytes)});
        check(packets_.next() != nullptr); // the tags
        tags_page_ = packets_.page();
        find_start();
        std::int64_t end = start_;
        for (const OggPackets::Page& page : packets_.pages())
            if (page.granule > start_) end = page.granule;
        info.frames = std::max<std::int64_t>(end - start_ - skipped_, 0) / factor_;
        seek(0);
    }

private:
    static void check(bool good) {
        if (!good) fail("its Opus header is invalid");
    }

    void read_head(std::string_view head) {
        constexpr std::size_t fixed = 19, mapping_at = 21;
        check(head.size() >= fixed);
        const std::uint8_t* bytes = unsigned_data(head);
        const std::uint32_t rate = little_endian(head.substr(12, 4));
        factor_ = rate > 24'000 ? 1 : rate > 16'000 ? 2 : rate > 12'000 ? 3 : rate > 8000 ? 4 : 6;
        skipped_ = little_endian(head.substr(10, 2));
        info.codec = MoltSoundInfo::Opus;
        info.rate = full_rate / factor_;
        info.channels = bytes[9];

        constexpr std::array<unsigned char, 2> stereo{0, 1};
        const bool mapped = bytes[18] != 0;
        check(mapped ? head.size() >= mapping_at + bytes[9] : info.channels <= 2);
        decoder_.reset(opus_multistream_decoder_create(info.rate, info.channels, mapped ? bytes[19] : 1,
                                                       mapped ? bytes[20] : info.channels - 1,
                                                       mapped ? bytes + mapping_at : stereo.data(), nullptr));
        check(decoder_ != nullptr);
        const auto gain = static_cast<std::int16_t>(little_endian(head.substr(16, 2)));
        opus_multistream_decoder_ctl(decoder_.get(), OPUS_SET_GAIN(gain));
    }

    /// A file that was cut from a longer one needn't count from 0.
    void find_start() {
        std::int64_t length = 0;
        while (const ogg_packet* packet = packets_.next()) {
            length += std::max(opus_packet_get_nb_samples(packet->packet, packet->bytes, full_rate), 0);
            if (packet->granulepos < 0) continue;
            start_ = std::max<std::int64_t>(packet->granulepos - length, 0);
            return;
        }
        fail("it has no whole page of sound");
    }

    bool decode_block(std::vector<float>& block) override {
        const ogg_packet* packet = packets_.next();
        const int frames = packet ? opus_packet_get_nb_samples(packet->packet, packet->bytes, info.rate) : 0;
        if (frames <= 0) return false;
        block.resize(static_cast<std::size_t>(frames) * static_cast<std::size_t>(info.channels));
        return opus_multistream_decode_float(decoder_.get(), packet->packet, packet->bytes, block.data(),
                                             frames, 0) == frames;
    }

    std::int64_t restart_before(std::int64_t frame) override {
        const std::vector<OggPackets::Page>& pages = packets_.pages();
        std::size_t page = tags_page_;
        std::int64_t reached = 0;
        for (std::size_t i = page + 1; i < pages.size(); ++i) {
            if (pages[i].granule <= start_) continue;
            if ((pages[i].granule - start_) / factor_ >= frame) break;
            page = i;
            reached = pages[i].granule - start_;
        }
        packets_.skip_to_end_of(page);
        opus_multistream_decoder_ctl(decoder_.get(), OPUS_RESET_STATE);
        return reached / factor_ - skipped_ / factor_;
    }

    OggPackets packets_;
    std::unique_ptr<OpusMSDecoder, decltype(&opus_multistream_decoder_destroy)> decoder_{
        nullptr, opus_multistream_decoder_destroy};
    std::size_t tags_page_ = 0;
    int factor_ = 1;                       ///< Granules a frame.
    std::int64_t start_ = 0, skipped_ = 0; ///< In granules.
};

} // namespace

std::unique_ptr<MoltSound> open_opus(std::string_view file) {
    return std::make_unique<OggOpusDecoder>(file);
}

} // namespace molt

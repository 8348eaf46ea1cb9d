// RPG Maker's archives. Nothing in them is compressed, and everything is XORed with a rolling key.

#include "core/bytes.h"
#include "core/error.h"
#include "core/utf8.h"
#include "files/disk.h"
#include "files/path.h"
#include "files/rpg_maker.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <utility>

namespace molt {
namespace {

namespace fs = std::filesystem;

/// Returns the key, and moves it on.
std::uint32_t roll(std::uint32_t& key) {
    return std::exchange(key, key * 7 + 3);
}

void unmask(char& byte, std::uint32_t key, std::size_t place = 0) {
    byte = static_cast<char>(static_cast<std::uint8_t>(byte) ^
                             static_cast<std::uint8_t>(key >> (place % 4 * 8)));
}

class RgssArchive final : public Source {
public:
    explicit RgssArchive(const fs::path& file) : name_(to_utf8(file.filename())) {
        std::error_code error;
        size_ = fs::file_size(file, error);
        if (error) fail("{}: can't be read: {}", name_, error.message());
        stream_.open(file, std::ios::binary);
        if (!stream_) fail("{}: can't be opened", name_);
        const std::string header = take(8);
        if (!header.starts_with(std::string_view("RGSSAD\0", 7)))
            damaged("it doesn't start as an archive does");
        if (header[7] == 1)
            read_scattered_index();
        else if (header[7] == 3)
            read_gathered_index();
        else
            damaged(fmt("its format is {}, and RPG Maker's are 1 and 3", int{header[7]}));
    }

    [[nodiscard]] Kind kind(const std::string& path) const override {
        if (entries_.contains(path)) return Kind::File;
        const auto next = entries_.lower_bound(path + '/');
        return path.empty() || (next != entries_.end() && next->first.starts_with(path + '/'))
                   ? Kind::Folder
                   : Kind::Missing;
    }

    [[nodiscard]] std::string read(const std::string& path) const override {
        const Entry& entry = entries_.at(path);
        check_file_size(path, entry.size);
        seek(entry.offset);
        std::string bytes = take(entry.size);
        std::uint32_t key = entry.key;
        for (std::size_t at = 0; at < bytes.size(); ++at) {
            unmask(bytes[at], key, at);
            if (at % 4 == 3) roll(key);
        }
        return bytes;
    }

    void list(const std::string& folder, std::vector<std::string>& names) const override {
        const std::string prefix = folder.empty() ? "" : folder + '/';
        std::string last;
        for (auto at = entries_.lower_bound(prefix); at != entries_.end() && at->first.starts_with(prefix);
             ++at) {
            std::string name = at->first.substr(prefix.size());
            if (const std::size_t slash = name.find('/'); slash != std::string::npos) name.resize(slash + 1);
            if (name != last) names.push_back(last = name);
        }
    }

private:
    struct Entry {
        std::uint64_t offset = 0;
        std::uint32_t size = 0, key = 0;
    };

    /// XP's and VX's: each file comes after its own name and size.
    void read_scattered_index() {
        for (std::uint32_t key = 0xdeadcafe; position_ < size_;) {
            std::string path = take_name(take_word() ^ roll(key));
            for (char& byte : path) unmask(byte, roll(key));
            const std::uint32_t size = take_word() ^ roll(key);
            add(std::move(path), {position_, size, key});
            seek(position_ + size);
        }
    }

    /// Ace's: one table, which ends with an offset of zero.
    void read_gathered_index() {
        const std::uint32_t key = take_word() * 9 + 3;
        while (const std::uint32_t offset = take_word() ^ key) {
            const Entry entry{offset, take_word() ^ key, take_word() ^ key};
            std::string path = take_name(take_word() ^ key);
            for (std::size_t at = 0; at < path.size(); ++at) unmask(path[at], key, at);
            add(std::move(path), entry);
        }
    }

    void add(std::string path, const Entry& entry) {
        if (entry.offset + entry.size > size_) damaged("it ends in the middle of a file");
        check_index_size(name_, index_size_ += sizeof entry + path.size());
        std::ranges::replace(path, '\\', '/');
        entries_.try_emplace(std::move(path), entry);
    }

    void seek(std::uint64_t offset) const {
        stream_.clear();
        stream_.seekg(static_cast<std::streamoff>(position_ = offset));
    }

    std::string take(std::uint32_t count) const {
        std::string bytes(count, '\0');
        if (!stream_.read(bytes.data(), count)) damaged("it ends too soon");
        position_ += count;
        return bytes;
    }

    std::uint32_t take_word() { return little_endian(take(4)); }

    std::string take_name(std::uint32_t length) {
        if (length == 0 || length > max_path_length) damaged("its list of files makes no sense");
        return take(length);
    }

    [[noreturn]] void damaged(std::string_view why) const {
        fail("{}: is damaged: {}; get another copy of the game", name_, why);
    }

    std::string name_;
    std::uint64_t size_ = 0, index_size_ = 0;
    mutable std::uint64_t position_ = 0;
    mutable std::ifstream stream_;
    std::map<std::string, Entry> entries_;
};

} // namespace

std::unique_ptr<Source> open_rgss_archive(const fs::path& file) {
    return std::make_unique<RgssArchive>(file);
}

} // namespace molt

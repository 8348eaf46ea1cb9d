#include "rgss/bitmap/animation.h"

#include "rgss/bitmap/loading.h"
#include "rgss/bitmap/placeholder.h"

namespace molt::rgss {

/// Knows the frames that are in use, to replace them when their file is saved.
class Animation::Reels final : public Part {
public:
    explicit Reels(Runtime& runtime) : runtime_(runtime) {}

    void add(const std::shared_ptr<Reel>& reel) {
        std::erase_if(reels_, [](const std::weak_ptr<Reel>& known) { return known.expired(); });
        reels_.push_back(reel);
    }

    bool file_saved(const std::string& path) override {
        bool used = false;
        for (const std::weak_ptr<Reel>& known : reels_) {
            const std::shared_ptr<Reel> reel = known.lock();
            if (!reel || reel->path != path) continue;
            const std::optional<Paths::File> file = runtime_.part<Paths>().find(path, Paths::Use::Exact);
            if (!file) return false;
            reel->fill(runtime_, decode_frames(runtime_, *file));
            used = true;
        }
        return used;
    }

private:
    Runtime& runtime_;
    std::vector<std::weak_ptr<Reel>> reels_;
};

void Animation::Reel::fill(Runtime& runtime, std::vector<AnimationFrame> decoded) {
    memory.resize(runtime, decoded.size() * bytes_of(decoded[0].pixels.size));
    frames = std::move(decoded);
}

void Animation::load(std::string_view name) {
    auto& paths = runtime_.part<Paths>();
    // A still image of the same name would otherwise come first.
    std::optional<Paths::File> file = paths.find(fmt("{}.gif", name), Paths::Use::Exact);
    if (!file) file = paths.find(fmt("{}.webp", name), Paths::Use::Exact);
    if (!file) file = paths.read(name, Paths::Use::Image);
    auto reel = std::make_shared<Reel>();
    if (file) {
        reel->path = file->path;
        reel->fill(runtime_, decode_frames(runtime_, *file));
    } else {
        reel->fill(runtime_, {{placeholder(name, runtime_.version())}});
    }
    reel_ = std::move(reel);
    runtime_.part<Reels>().add(reel_);
    come_alive();
}

void Animation::copy(const Animation& other) {
    reel_ = other.reel_;
    come_alive();
}

const AnimationFrame* Animation::find(int index) const {
    return index >= 0 && index < std::ssize(frames()) ? &frames()[static_cast<std::size_t>(index)] : nullptr;
}

Ptr<ImageRaster> Animation::image(int index) const {
    const AnimationFrame* frame = find(index);
    if (!frame) return nullptr;
    auto image = std::make_shared<ImageRaster>(runtime_);
    image->assign(frame->pixels, Raster::Source{reel_->path, static_cast<std::size_t>(index)});
    return image;
}

} // namespace molt::rgss

#include "draw/image_loader.h"

#include "core/error.h"
#include "files/files.h"

#include <map>

namespace molt {

ImageLoader::ImageLoader(const Files& files, Images& images, Jobs& jobs)
    : files_(files), images_(images), jobs_(jobs) {
    images_.hurry = [this](const std::string& path) {
        if (const auto found = loads_.find(path); found != loads_.end()) finish(path, found->second);
    };
}

ImageLoader::~ImageLoader() {
    images_.hurry = {};
}

void ImageLoader::start(const std::string& path) {
    Load load{++started_, std::make_shared<Outcome>()};
    load.cached = static_cast<bool>(images_.loaded(path));
    if (load.cached) {
        loads_[path] = std::move(load);
        return;
    }
    ++images_.loads;
    try {
        load.job = jobs_.add([path, bytes = files_.read(path), outcome = load.outcome] {
            try {
                outcome->image = decode_image(bytes);
            } catch (const std::exception& error) {
                outcome->problem = fmt("{}: {}", path, error.what());
            }
        });
    } catch (const Error& error) {
        load.outcome->problem = error.what();
    }
    loads_[path] = std::move(load);
}

void ImageLoader::cancel(std::string_view path) {
    if (const auto found = loads_.find(path); found != loads_.end()) loads_.erase(found);
}

Handle<Image> ImageLoader::finish(const std::string& path, const Load& load) {
    if (const Handle<Image> known = images_.loaded(path)) return known;
    if (load.job) jobs_.finish(load.job);
    std::optional<DecodedImage> image = std::exchange(load.outcome->image, std::nullopt);
    if (image) return images_.adopt(path, std::move(*image));
    if (!load.outcome->problem.empty()) return {};
    return images_.load_unasked(path); // it was in the cache, and has since been freed
}

void ImageLoader::land(Due due, Landed landed) {
    std::map<std::uint64_t, std::string> in_order;
    for (const auto& [path, load] : loads_) in_order.emplace(load.number, path);
    for (const auto& [number, path] : in_order) {
        const auto found = loads_.find(path);
        if (found == loads_.end() || found->second.number != number) continue;
        if (!due(path, !found->second.job || jobs_.ready(found->second.job))) continue;
        const Load load = std::move(loads_.extract(found).mapped());
        Handle<Image> image;
        try {
            image = finish(path, load);
        } catch (const Error& error) {
            load.outcome->problem = error.what();
        }
        landed(path, image, load.outcome->problem);
    }
}

std::size_t ImageLoader::pending() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(loads_, [](const auto& load) { return !load.second.cached; }));
}

std::size_t ImageLoader::missing() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(loads_, [&](const auto& load) { return !images_.loaded(load.first); }));
}

} // namespace molt

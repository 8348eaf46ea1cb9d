#include "draw/passes/readbacks.h"

#include "core/error.h"
#include "draw/passes/numbers.h"

#include <span>
#include <utility>

namespace molt {

const std::string& Readback::bytes() const {
    if (download)
        fail("it hasn't arrived yet; look at its field \"ready\" in a later update, or call its wait in a "
             "task");
    if (!problem.empty()) throw Error(problem);
    return data;
}

double Readback::channel(std::size_t index) const {
    const gpu::FormatInfo& about = info(format);
    if (about.channel == gpu::FormatInfo::Channel::Byte)
        return static_cast<unsigned char>(data[index]) / 255.0;
    return load_number(about.scalar(),
                       reinterpret_cast<const std::byte*>(&data[index * size_of(about.scalar())]));
}

std::vector<double> Readback::numbers(std::optional<gpu::Scalar> as) const {
    const bool texels = !size.empty() && !as;
    const gpu::Scalar kind = as.value_or(scalar);
    const std::size_t each = texels ? info(format).bytes / info(format).channels : size_of(kind);
    std::vector<double> all(bytes().size() / each);
    for (std::size_t i = 0; i < all.size(); ++i)
        all[i] = texels ? channel(i) : load_number(kind, reinterpret_cast<const std::byte*>(&data[i * each]));
    return all;
}

std::array<double, 4> Readback::pixel(int x, int y) const {
    (void)bytes();
    if (size.empty()) fail("it is of a buffer, and has no pixels");
    if (x < 0 || y < 0 || x >= size.width || y >= size.height)
        fail("{}, {} is outside the picture, which is {}×{} and counts from 0", x, y, size.width,
             size.height);
    const std::size_t channels = info(format).channels;
    const std::size_t first =
        (static_cast<std::size_t>(y) * static_cast<std::size_t>(size.width) + static_cast<std::size_t>(x)) *
        channels;
    std::array<double, 4> found{0, 0, 0, 1};
    for (std::size_t i = 0; i < channels; ++i) found[i] = channel(first + i);
    if (alpha == Alpha::Ignored) found[3] = 1;
    if (alpha == Alpha::Premultiplied && found[3] > 0)
        for (double& each : std::span(found).first(3)) each = std::min(each / found[3], 1.0);
    return found;
}

Pixels Readback::picture() const {
    (void)pixel(0, 0);
    const bool grey = info(format).channels == 1;
    const auto byte = [](double value) { return Color::channel(static_cast<float>(value)); };
    Pixels pixels(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const auto [r, g, b, a] = pixel(x, y);
            pixels.at(x, y) = {byte(r), byte(grey ? r : g), byte(grey ? r : b), byte(a)};
        }
    }
    return pixels;
}

Handle<Readback> Readbacks::add(Readback readback) {
    readback.id = ++last_id_;
    return queue_.emplace_back(pool_.add(std::move(readback)));
}

bool Readbacks::collect(std::size_t leaving) {
    constexpr std::size_t worth_collecting = std::size_t{32} << 20;
    for (; queue_.size() > leaving && find(queue_.front())->download->ended(); queue_.pop_front()) {
        Readback& readback = *find(queue_.front());
        try {
            readback.data = std::exchange(readback.download, nullptr)->take();
        } catch (const Error& error) {
            readback.problem = error.what();
        }
        bytes_lately_ += readback.data.size();
    }
    pool_.each([&](Handle<Readback> handle, const Readback& readback) {
        if (!readback.download && readback.holds == 0) pool_.remove(handle);
    });
    if (bytes_lately_ < worth_collecting) return false;
    bytes_lately_ = 0;
    return true;
}

} // namespace molt

#pragma once

#include "core/jobs.h"
#include "draw/images.h"

namespace molt {

/// Decodes image files in the background, and hands each over only when asked, so that a game sees it
/// arrive between two steps. A file is read at once, since `Files` is for one thread.
class ImageLoader {
public:
    /// Chooses the loads that end now. Choosing one that isn't `ready` waits for it.
    using Due = FunctionRef<bool(const std::string& path, bool ready)>;
    /// Hears of an image, which it must hold if it wants it kept; or, with a null handle, of a problem.
    using Landed =
        FunctionRef<void(const std::string& path, Handle<Image> image, const std::string& problem)>;

    ImageLoader(const Files& files, Images& images, Jobs& jobs);
    ~ImageLoader();

    /// `path` is normalised. A load of it that is under way starts again. An image that is in the cache isn't
    /// loaded, but lands like the rest.
    void start(const std::string& path);
    void cancel(std::string_view path);
    /// Ends the loads that are due, in the order started.
    void land(Due due, Landed landed);

    [[nodiscard]] std::size_t pending() const;
    /// Those pending whose image isn't in the cache yet.
    [[nodiscard]] std::size_t missing() const;

private:
    struct Outcome {
        std::optional<DecodedImage> image;
        std::string problem;
    };
    struct Load {
        std::uint64_t number = 0;
        std::shared_ptr<Outcome> outcome;
        Jobs::Ticket job; ///< Null if the file couldn't be read, or needn't be.
        bool cached = false;
    };

    /// Waits for a load, and puts its image in the cache. Null if it failed.
    Handle<Image> finish(const std::string& path, const Load& load);

    const Files& files_;
    Images& images_;
    Jobs& jobs_;
    StringMap<Load> loads_;
    std::uint64_t started_ = 0;
};

} // namespace molt

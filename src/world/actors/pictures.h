#pragma once

#include "draw/held.h"
#include "draw/image_loader.h"
#include "world/actors/system.h"

namespace molt::world {

/// A file, by its normalised path; or else an image that the script has.
struct ImageSource {
    std::string path;
    Handle<Image> image;

    friend bool operator==(const ImageSource&, const ImageSource&) = default;
};

/// The images that components show. All requests for one file share its load and its texture, which go with
/// the last of them. A failure belongs to the requests that were waiting, so a later one tries again.
class Pictures {
public:
    using Id = std::uint32_t; ///< 0 is none.

    /// What one component shows, and what it would rather. It must be `clear`ed before it goes.
    struct Request {
        Id shown = 0;
        Id wanted = 0; ///< Loading, failed, or yet to be started.
    };

    /// Whatever has requests, each under a handle of its own choosing.
    class User {
    public:
        virtual ~User() = default;
        /// Null if it has gone.
        [[nodiscard]] virtual Request* request_of(Handle<void> handle) = 0;
        [[nodiscard]] virtual SceneId scene_of(Handle<void> handle) const = 0;
        /// What it wanted is now shown.
        virtual void arrived(Handle<void> /*handle*/) {}
    };
    struct Waiter {
        User* user = nullptr;
        Handle<void> handle;
    };

    Pictures(const Files& files, Images& images, Jobs& jobs);
    ~Pictures();

    /// Hears of each failed load.
    std::function<void(const std::string& path, std::string_view problem)> on_problem;
    /// Hears of each request that it fails.
    std::function<void(SceneId scene, const std::string& problem)> on_failure;

    /// Shows the image now if another request shows it, and otherwise when loads next land. That it is in the
    /// cache is not enough, since drawing and the collector decide that. Asking for the same again does
    /// nothing. With no `waiter`, as for a loose component, it is only noted until `start`.
    void want(Request& request, const ImageSource& source, std::optional<Waiter> waiter);
    void start(Request& request, Waiter waiter);
    void clear(Request& request);

    /// The latest that was wanted. There must have been one.
    [[nodiscard]] const ImageSource& source(const Request& request) const {
        return entries_[request.wanted ? request.wanted : request.shown].source;
    }
    /// `shown` is not 0. Its size and sheet change when its file does.
    [[nodiscard]] const Image& image(Id shown) const { return *entries_[shown].image; }
    /// Whether any shown image has changed size since the last call.
    [[nodiscard]] bool take_resized();

    void land(ImageLoader::Due due);
    /// Loads the file again for those whom it failed, or who wait for it. Says whether there were any.
    bool file_saved(const std::string& path);

    struct Progress {
        bool loading = false;
        std::string problem; ///< Of one that has failed.
    };
    /// Of the requests whose scenes `counts` picks.
    [[nodiscard]] Progress progress(FunctionRef<bool(SceneId)> counts) const;

    [[nodiscard]] std::size_t references() const { return references_; }
    [[nodiscard]] const ImageLoader& loader() const { return loader_; }

private:
    enum class State : std::uint8_t { Free, Noted, Loading, Ready, Failed };
    struct Entry {
        State state = State::Free;
        ImageSource source;
        Held<Image> image;
        Rect area;
        std::size_t users = 0;
        std::vector<Waiter> waiters; ///< With some that have since moved on.
        std::string problem;
    };

    [[nodiscard]] static std::string key_of(const ImageSource& source);
    Id add(Entry entry);
    /// Counts one more user of the entry that is loading or has the image.
    Id share(const ImageSource& source);
    void release(Id id);
    /// Null unless the waiter still wants that entry.
    [[nodiscard]] static Request* waiting(const Waiter& waiter, Id id);
    void make_ready(Id id, Handle<Image> image);
    void make_failed(Id id, const std::string& problem);

    Images& images_;
    ImageLoader loader_;
    std::vector<Entry> entries_{1};
    std::vector<Id> free_;
    StringMap<Id> shared_; ///< Those that are loading or ready.
    std::size_t references_ = 0;
};

[[nodiscard]] SceneId scene_of_actor(const Stage& stage, Index actor);

/// A store whose components each show a picture, in their field `picture`.
template <class T>
class PicturedComponents : public Components<T>, public Pictures::User {
public:
    PicturedComponents(Stage& owner, Pictures& all, std::string_view name, std::vector<std::string> needs)
        : Components<T>(owner, name, std::move(needs)), pictures(all) {}

    void want(Index index, const ImageSource& source) {
        T& component = (*this)[index];
        pictures.want(component.picture, source,
                      component.loose() ? std::nullopt : std::optional(waiter(index)));
    }

    /// An override must call these.
    void added(Index index) override { pictures.start((*this)[index].picture, waiter(index)); }
    void freeing(Index index) override { pictures.clear((*this)[index].picture); }

    [[nodiscard]] Pictures::Request* request_of(Handle<void> handle) final {
        return this->exists(handle) ? &(*this)[handle.index].picture : nullptr;
    }
    [[nodiscard]] SceneId scene_of(Handle<void> handle) const final {
        return scene_of_actor(this->stage, (*this)[handle.index].actor);
    }

protected:
    Pictures& pictures;

private:
    Pictures::Waiter waiter(Index index) { return {this, this->any_handle(index)}; }
};

} // namespace molt::world

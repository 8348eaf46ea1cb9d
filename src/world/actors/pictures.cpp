#include "world/actors/pictures.h"

#include "world/stage.h"

namespace molt::world {

SceneId scene_of_actor(const Stage& stage, Index actor) {
    return stage.actors[actor].scene;
}

Pictures::Pictures(const Files& files, Images& images, Jobs& jobs)
    : images_(images), loader_(files, images, jobs) {}

Pictures::~Pictures() = default;

std::string Pictures::key_of(const ImageSource& source) {
    return source.image ? fmt("/{}", source.image.index) : source.path; // no path starts so
}

Pictures::Id Pictures::add(Entry entry) {
    if (free_.empty()) {
        free_.push_back(static_cast<Id>(entries_.size()));
        entries_.emplace_back();
    }
    const Id id = free_.back();
    free_.pop_back();
    entries_[id] = std::move(entry);
    return id;
}

Pictures::Id Pictures::share(const ImageSource& source) {
    Id& id = shared_[key_of(source)];
    if (id == 0) {
        id = add({State::Loading, source});
        if (source.image)
            make_ready(id, source.image);
        else
            loader_.start(source.path);
    }
    ++entries_[id].users;
    ++references_;
    return id;
}

void Pictures::release(Id id) {
    if (id == 0) return;
    Entry& entry = entries_[id];
    const bool shared = entry.state == State::Loading || entry.state == State::Ready;
    if (shared) --references_;
    if (--entry.users > 0) return;
    if (shared) shared_.erase(key_of(entry.source));
    if (entry.state == State::Loading) loader_.cancel(entry.source.path);
    const Handle<Image> image = entry.image.handle();
    entry = {};
    free_.push_back(id);
    images_.drop(image);
}

void Pictures::want(Request& request, const ImageSource& source, std::optional<Waiter> waiter) {
    const bool any = request.wanted != 0 || request.shown != 0;
    if (any && this->source(request) == source) return;
    Id id = 0;
    if (waiter) {
        id = share(source);
    } else {
        id = add({.state = State::Noted, .source = source, .users = 1});
        if (source.image) entries_[id].image = Held(source.image, *images_.find(source.image));
    }
    release(std::exchange(request.wanted, 0));
    if (entries_[id].state == State::Ready) {
        release(std::exchange(request.shown, id));
        return;
    }
    request.wanted = id;
    if (waiter) entries_[id].waiters.push_back(*waiter);
}

void Pictures::start(Request& request, Waiter waiter) {
    if (request.wanted == 0) return;
    const Id old = std::exchange(request.wanted, 0);
    want(request, ImageSource(entries_[old].source), waiter);
    release(old);
}

void Pictures::clear(Request& request) {
    release(std::exchange(request.wanted, 0));
    release(std::exchange(request.shown, 0));
}

Pictures::Request* Pictures::waiting(const Waiter& waiter, Id id) {
    Request* request = waiter.user->request_of(waiter.handle);
    return request && request->wanted == id ? request : nullptr;
}

void Pictures::make_ready(Id id, Handle<Image> image) {
    Entry& entry = entries_[id];
    entry.state = State::Ready;
    entry.image = Held(image, *images_.find(image));
    entry.area = entry.image->area;
    for (const Waiter& waiter : std::exchange(entry.waiters, {})) {
        Request* request = waiting(waiter, id);
        if (!request) continue;
        release(std::exchange(request->shown, std::exchange(request->wanted, 0)));
        waiter.user->arrived(waiter.handle);
    }
}

void Pictures::make_failed(Id id, const std::string& problem) {
    Entry& entry = entries_[id];
    entry.state = State::Failed;
    entry.problem = "ASSET_LOAD_FAILED: " + problem;
    shared_.erase(entry.source.path);
    references_ -= entry.users;
    if (on_problem) on_problem(entry.source.path, entry.problem);
    for (const Waiter& waiter : entry.waiters)
        if (on_failure && waiting(waiter, id))
            on_failure(waiter.user->scene_of(waiter.handle), entry.problem);
}

void Pictures::land(ImageLoader::Due due) {
    loader_.land(due, [&](const std::string& path, Handle<Image> image, const std::string& problem) {
        if (image)
            make_ready(shared_.at(path), image);
        else
            make_failed(shared_.at(path), problem);
    });
}

bool Pictures::file_saved(const std::string& path) {
    const auto known = shared_.find(path);
    bool any = known != shared_.end() && entries_[known->second].state == State::Loading;
    if (any) loader_.start(path);
    for (Id id = 1; id < entries_.size(); ++id) {
        if (entries_[id].state != State::Failed || entries_[id].source.path != path) continue;
        any = true;
        for (const Waiter& waiter : std::vector(entries_[id].waiters)) {
            Request* request = waiting(waiter, id);
            if (!request) continue;
            start(*request, waiter);
            if (request->wanted == 0) waiter.user->arrived(waiter.handle);
        }
    }
    return any;
}

bool Pictures::take_resized() {
    bool any = false;
    for (const auto& [key, id] : shared_)
        if (Entry& entry = entries_[id]; entry.image)
            any |= std::exchange(entry.area, entry.image->area) != entry.image->area;
    return any;
}

Pictures::Progress Pictures::progress(FunctionRef<bool(SceneId)> counts) const {
    Progress found;
    for (Id id = 1; id < entries_.size(); ++id) {
        const Entry& entry = entries_[id];
        const bool wanted = std::ranges::any_of(entry.waiters, [&](const Waiter& waiter) {
            return waiting(waiter, id) && counts(waiter.user->scene_of(waiter.handle));
        });
        if (!wanted) continue;
        found.loading |= entry.state == State::Loading;
        // The least, so that which one is named doesn't depend on the slots.
        if (entry.state == State::Failed && (found.problem.empty() || entry.problem < found.problem))
            found.problem = entry.problem;
    }
    return found;
}

} // namespace molt::world

#include "world/rig.h"

namespace molt {
namespace {

using Property = Model::Property;

/// More fades than this at once cut the oldest short.
constexpr std::size_t max_tracks = 8;

/// For each node of `after`, the one of `before` with its name, or `none`. Namesakes pair up in order.
std::vector<int> match_by_name(const Model& before, const Model& after) {
    std::map<std::string_view, std::vector<int>> unmatched;
    for (std::size_t i = before.nodes.size(); i-- > 0;)
        unmatched[before.nodes[i].name].push_back(static_cast<int>(i));
    std::vector<int> twins;
    for (const Model::Node& node : after.nodes) {
        std::vector<int>& namesakes = unmatched[node.name];
        twins.push_back(namesakes.empty() ? Model::none : namesakes.back());
        if (!namesakes.empty()) namesakes.pop_back();
    }
    return twins;
}

int animation_named(const Model& model, std::string_view name) {
    const auto found = std::ranges::find(model.animations, name, &Model::Animation::name);
    return found == model.animations.end() ? Model::none : static_cast<int>(found - model.animations.begin());
}

} // namespace

Rig::Rig(Nodes& nodes, Node& holder, Held<LoadedModel> model)
    : holder_(holder), model_(std::move(model)), content_(model_->content) {
    holder.rig = this;
    rebuild(nodes, nullptr);
}

void Rig::follow_model(Nodes& nodes) {
    if (content_ == model_->content) return;
    for (Track& track : tracks_) {
        for (const Model::Channel& channel : channels(track)) blend_to_rest(channel, 1);
        const std::optional<std::string> name =
            track.animation == Model::none ? track.lost : content_->model.animations[track.animation].name;
        if (!name) continue;
        track.animation = animation_named(model_->content->model, *name);
        track.lost = track.animation == Model::none ? name : std::nullopt;
    }
    const std::shared_ptr<const ModelContent> before = std::exchange(content_, model_->content);
    rebuild(nodes, before.get());
    pose();
}

void Rig::rebuild(Nodes& nodes, const ModelContent* before) {
    const Model& model = content_->model;
    const std::vector<int> twins =
        before ? match_by_name(before->model, model) : std::vector(model.nodes.size(), Model::none);
    std::vector<Part> old = std::exchange(parts_, {});
    for (const Part& part : old) Nodes::attach(*part.node, nullptr);

    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        const Model::Node& source = model.nodes[i];
        const Model::Node* was = twins[i] == Model::none ? nullptr : &before->model.nodes[twins[i]];
        Part& part = parts_.emplace_back(was ? std::exchange(old[twins[i]], {}) : Part{&nodes.add()});
        Node& node = *part.node;
        node.rig = this;
        node.part = static_cast<int>(i);
        if (!was) node.name = source.name;
        if (!was || was->position != source.position) node.position = source.position;
        if (!was || was->rotation != source.rotation) node.rotation = source.rotation;
        if (!was || was->scale != source.scale) node.scale = source.scale;
        Nodes::attach(node, source.parent == Model::none ? &holder_ : parts_[source.parent].node);

        const std::span targets = content_->morph_targets(source);
        const auto same = [](const auto& a, const auto& b) {
            return a.name == b.name && a.weight == b.weight;
        };
        if (was && std::ranges::equal(before->morph_targets(*was), targets, same)) continue;
        part.morph_weights.clear();
        for (const Model::MorphTarget& target : targets) part.morph_weights.push_back(target.weight);
    }
    for (const Part& gone : old) {
        if (!gone.node) continue;
        while (gone.node->first_child) Nodes::attach(*gone.node->first_child, &holder_);
        nodes.remove(*gone.node);
    }
    shares_.assign(parts_.size(), {-1, -1, -1, -1});
}

std::span<const Model::Channel> Rig::channels(const Playing& track) const {
    if (track.animation == Model::none) return {};
    return content_->model.animations[track.animation].channels;
}

double Rig::duration(const Playing& track) const {
    return track.animation == Model::none ? 0 : content_->model.animations[track.animation].duration;
}

void Rig::play(const Playing& next, double fade) {
    if (tracks_.size() == max_tracks) {
        for (const Model::Channel& channel : channels(tracks_[0])) blend_to_rest(channel, 1);
        tracks_.erase(tracks_.begin());
    }
    const bool fades = std::isnormal(fade);
    tracks_.push_back({next, fades ? 0.0 : 1.0, fades ? 1 / fade : 0});
    pose();
}

Rig::Playing* Rig::playing() {
    return tracks_.empty() || tracks_.back().animation == Model::none ? nullptr : &tracks_.back();
}

bool Rig::is_playing() const {
    if (tracks_.empty() || tracks_.back().animation == Model::none) return false;
    const Track& track = tracks_.back();
    return track.loop || (track.speed < 0 ? track.time > 0 : track.time < duration(track));
}

void Rig::blend(const Model::Channel& channel, std::span<const float> value, float amount) {
    Part& part = parts_[channel.node];
    Node& node = *part.node;
    if (channel.property == Property::MorphWeights) {
        for (std::size_t i = 0; i < value.size(); ++i)
            part.morph_weights[i] = std::lerp(part.morph_weights[i], value[i], amount);
    } else if (channel.property == Property::Rotation) {
        const glm::quat to = glm::quat::wxyz(value[3], value[0], value[1], value[2]);
        node.rotation = amount == 1 ? to : glm::normalize(glm::slerp(node.rotation, to, amount));
    } else {
        glm::vec3& vector = channel.property == Property::Position ? node.position : node.scale;
        for (int i = 0; i < 3; ++i) vector[i] = std::lerp(vector[i], value[i], amount);
    }
}

void Rig::blend_to_rest(const Model::Channel& channel, float amount) {
    const Model::Node& rest = content_->model.nodes[channel.node];
    std::array<float, Model::max_morph_targets> value;
    for (int i = 0; i < static_cast<int>(channel.width); ++i) {
        switch (channel.property) {
        case Property::Position: value[i] = rest.position[i]; break;
        case Property::Rotation: value[i] = rest.rotation[i]; break;
        case Property::Scale: value[i] = rest.scale[i]; break;
        case Property::MorphWeights: value[i] = content_->morph_targets(rest)[i].weight; break;
        }
    }
    blend(channel, std::span(value).first(channel.width), amount);
}

void Rig::advance(double seconds) {
    const auto share_of = [&](const Model::Channel& channel) -> float& {
        return shares_[channel.node][static_cast<std::size_t>(channel.property)];
    };
    std::array<float, Model::max_morph_targets> buffer{};
    double showing = 1; // of the tracks before this one
    for (std::size_t i = tracks_.size(); i-- > 0;) {
        Track& track = tracks_[i];
        const double length = duration(track), time = track.time + seconds * track.speed;
        track.time = track.loop && length > 0 ? std::fmod(time, length) : std::min(time, length);
        if (track.time < 0) track.time = track.loop ? std::max(track.time + length, 0.0) : 0;
        track.faded_in = std::min(track.faded_in + seconds * track.fade_rate, 1.0);

        const auto weight = static_cast<float>(showing * track.faded_in);
        showing *= 1 - track.faded_in;
        for (const Model::Channel& channel : channels(track)) {
            float& share = share_of(channel);
            share = std::max(share, 0.f) + weight;
            if (weight == 0) continue;
            const std::span value = std::span(buffer).first(channel.width);
            channel.sample(static_cast<float>(track.time), value);
            blend(channel, value, weight / share);
        }
    }
    for (const Track& track : tracks_)
        for (const Model::Channel& channel : channels(track))
            if (const float share = std::exchange(share_of(channel), -1.f); share >= 0 && share < 1)
                blend_to_rest(channel, 1 - share);

    for (std::size_t i = tracks_.size(); i-- > 0;) {
        if (tracks_[i].faded_in < 1) continue;
        tracks_.erase(tracks_.begin(), tracks_.begin() + static_cast<std::ptrdiff_t>(i));
        break;
    }
}

} // namespace molt

#pragma once

#include "world/nodes.h"

namespace molt {

/// One use of a model: a node for each of its own, below a node that holds it, and its animation.
class Rig {
public:
    struct Part {
        Node* node = nullptr;
        std::vector<float> morph_weights;
    };
    struct Playing {
        int animation = Model::none; ///< With `none`, the pose of the file.
        double time = 0, speed = 1;
        bool loop = true;
    };

    Rig(Nodes& nodes, Node& holder, Held<LoadedModel> model);

    /// Takes on the model's new content, if it has any. A part that still has its name keeps its node, and
    /// whatever the game has done to it that the file hasn't changed. The children of one that has gone move
    /// to the holder.
    void follow_model(Nodes& nodes);

    /// Fades from whatever is playing to this, over `fade` seconds.
    void play(const Playing& next, double fade);
    /// What was played last. It may be changed, and `pose` then shows that.
    [[nodiscard]] Playing* playing();
    /// Whether an animation is playing, and hasn't stopped at its end.
    [[nodiscard]] bool is_playing() const;
    /// Moves its animations on, and poses the parts.
    void advance(double seconds);
    void pose() { advance(0); }

    [[nodiscard]] Node& holder() const { return holder_; }
    [[nodiscard]] const Held<LoadedModel>& model() const { return model_; }
    [[nodiscard]] const ModelContent& content() const { return *content_; }
    [[nodiscard]] std::span<Part> parts() { return parts_; }

private:
    struct Track : Playing {
        double faded_in = 1; ///< From 0 to 1: how much it hides the tracks before it.
        double fade_rate = 0;
        std::optional<std::string>
            lost; ///< The name of its animation, while the model has none of that name.
    };

    [[nodiscard]] std::span<const Model::Channel> channels(const Playing& track) const;
    [[nodiscard]] double duration(const Playing& track) const;
    /// Moves the channel's property `amount` of the way to `value`.
    void blend(const Model::Channel& channel, std::span<const float> value, float amount);
    void blend_to_rest(const Model::Channel& channel, float amount);
    void rebuild(Nodes& nodes, const ModelContent* before);

    Node& holder_;
    Held<LoadedModel> model_;
    std::shared_ptr<const ModelContent> content_;
    std::vector<Part> parts_;
    std::vector<Track> tracks_; ///< The oldest first.
    /// By part and property: the share of it that the tracks have set so far, or -1 outside `advance`.
    std::vector<std::array<float, 4>> shares_;
};

} // namespace molt

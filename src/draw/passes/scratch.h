#pragma once

#include "draw/sheet.h"

#include <list>

namespace molt {

/// Lends out targets. Since the GPU works in the order recorded, one may be lent many times in a frame.
class ScratchSheets {
    struct Entry {
        std::shared_ptr<Sheet> sheet;
        bool lent = false;
        int idle_frames = 0;
    };
    struct GiveBack {
        void operator()(Entry* entry) const { entry->lent = false; }
    };

public:
    /// The sheet is the holder's for as long as this lives, which is no longer than a frame.
    class Loan {
    public:
        Loan() = default;
        explicit Loan(Entry& entry) : entry_(&entry) {}
        [[nodiscard]] const std::shared_ptr<Sheet>& sheet() const { return entry_->sheet; }

    private:
        std::unique_ptr<Entry, GiveBack> entry_;
    };

    [[nodiscard]] Loan borrow(const gpu::TextureShape& shape);
    [[nodiscard]] bool owns(const Sheet& sheet) const;
    /// Frees those that have gone unused for a few frames.
    void end_frame();

private:
    std::list<Entry> entries_;
};

} // namespace molt

#pragma once

// Two more types for api/vocabulary.h, which Font needs.

#include "rgss/object.h"

#include <vector>

namespace molt::rgss {

/// A T that a script reads back as the very object that it gave, such as 21.5 for the integer 21.
template <class T>
struct Verbatim {
    T value{};
    /// Stands for that object, so its owner must visit it. Null if no script gave the value.
    Ptr<Object> original;
};

/// A string, or an array of them. Anything else counts as none.
struct Strings {
    std::vector<std::string> items;
};

} // namespace molt::rgss

#include "lua/save/saves.h"

#include "lua/arguments.h"
#include "lua/library/sandbox.h"
#include "lua/save/format.h"
#include "runtime/save_slot.h"

namespace molt::lua {

bool Saves::provide(std::string_view signature) {
    const std::string_view name = api::Names(signature).call;
    if (name == "save.read")
        set_method<&Saves::read>(vm_.state(), signature, *this);
    else if (name == "save.write")
        set_method<&Saves::write>(vm_.state(), signature, *this);
    else
        return false;
    return true;
}

int Saves::read(lua_State* L) {
    const SaveSlot slot(vm_.engine(), argument<std::string_view>(L, 1));
    refuse_extra_arguments(L, 1, lua_gettop(L));
    used_ = true;
    if (const std::optional<std::string> file = sandbox_.read_saved(slot.path())) {
        slot.open(*file, [L](std::string_view body) { save::decode(L, body); });
    } else {
        slot.check_missing();
        lua_pushnil(L);
    }
    return 1;
}

int Saves::write(lua_State* L) {
    refuse_at_top_level(vm_.engine());
    const SaveSlot slot(vm_.engine(), argument<std::string_view>(L, 1));
    if (!lua_istable(L, 2)) throw BadArgument{2, fmt("must be a table, not {}", describe(L, 2))};
    refuse_extra_arguments(L, 2, lua_gettop(L));
    used_ = true;
    slot.write(save::encode(L, 2));
    return 0;
}

} // namespace molt::lua

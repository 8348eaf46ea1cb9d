#include "lua/library/repeatable.h"

#include "core/from_chars.h"
#include "core/scoped.h"
#include "lua/errors.h"
#include "runtime/engine.h"
#include "runtime/journal/journal.h"

#include <bit>
#include <chrono>
#include <ctime>

namespace molt::lua {
namespace {

/// Bounds what a top level that spins on the clock can record.
constexpr std::size_t max_clock_readings = 1024;

/// How many seconds this machine's local time is ahead at that time.
lua_Integer zone_offset(lua_Integer time) {
    using namespace std::chrono;
    const auto when = static_cast<std::time_t>(time);
    const std::tm* local = std::localtime(&when);
    if (!local || local->tm_year < -10'000 || local->tm_year > 10'000) return 0;
    const sys_days day = year(local->tm_year + 1900) / (local->tm_mon + 1) / local->tm_mday;
    const seconds since =
        day.time_since_epoch() + hours(local->tm_hour) + minutes(local->tm_min) + seconds(local->tm_sec);
    return since.count() - time;
}

lua_Integer wrapping_sum(lua_Integer a, lua_Integer b) {
    return static_cast<lua_Integer>(static_cast<lua_Unsigned>(a) + static_cast<lua_Unsigned>(b));
}

} // namespace

Repeatable::Repeatable(Vm& vm)
    : vm_(vm), game_(vm.engine().seed()), draw_(vm.engine().seed(), stable_hash("/draw")) {
    lua_State* L = vm.state();
    const StackGuard guard(L);
    lua_getglobal(L, "math");
    set_method<&Repeatable::random>(L, "math.random(m, n)", *this);
    set_method<&Repeatable::randomseed>(L, "math.randomseed(x, y)", *this);
    lua_getglobal(L, "os");
    os_time_ = c_function(L, "time");
    os_date_ = c_function(L, "date");
    set_method<&Repeatable::time>(L, "os.time(date)", *this);
    set_method<&Repeatable::date>(L, "os.date(format, time)", *this);
    set_method<&Repeatable::clock>(L, "os.clock()", *this);
    set_method<&Repeatable::getenv>(L, "os.getenv(name)", *this);
}

// Each file has a stream of its own, so that one more random number in one file doesn't edit the others.
Repeatable::InFile::InFile(Repeatable& owner, const std::string& path)
    : owner_(owner), outer_(std::exchange(owner.file_, this)),
      outer_time_(owner.vm_.engine().top_level().time),
      outer_file_(owner.vm_.engine().top_level().enter(path)), repeat_(owner.first_runs_.contains(path)),
      first_run_(owner.first_runs_.try_emplace(path, owner.vm_.engine().now()).first->second),
      seed_(outer_ ? outer_->seed_ : owner.vm_.engine().seed()), random_(seed_, stable_hash(path)) {
    owner.vm_.engine().top_level().time = first_run_.game_time;
}

Repeatable::InFile::~InFile() {
    owner_.vm_.engine().top_level().time = outer_time_;
    owner_.vm_.engine().top_level().leave(std::move(outer_file_));
    owner_.file_ = outer_;
    if (!seeded_) return;
    // As in plain Lua, a seed lasts beyond the file that set it. But a save doesn't reseed the game.
    if (outer_) {
        outer_->seed_ = seed_;
        outer_->random_ = random_;
        outer_->seeded_ = true;
    } else if (!repeat_) {
        owner_.game_ = random_;
    }
}

void Repeatable::as_game(const std::function<void()>& body) {
    const Scoped no_file(file_, nullptr);
    const Scoped no_top_level(vm_.engine().top_level().time, std::nullopt);
    body();
}

Random& Repeatable::stream() {
    if (file_) return file_->random_;
    return drawing ? draw_ : game_;
}

int Repeatable::random(lua_State* L) {
    const int count = lua_gettop(L);
    if (count == 0) {
        lua_pushnumber(L, stream().unit());
        return 1;
    }
    if (count > 2) fail("wrong number of arguments");
    const lua_Integer low = count == 2 ? luaL_checkinteger(L, 1) : 1, high = luaL_checkinteger(L, count);
    const bool any = count == 1 && high == 0;
    luaL_argcheck(L, any || low <= high, count, "interval is empty");
    const auto start = static_cast<std::uint64_t>(low);
    lua_pushinteger(
        L, static_cast<lua_Integer>(any ? stream().next()
                                        : start + stream().up_to(static_cast<std::uint64_t>(high) - start)));
    return 1;
}

int Repeatable::randomseed(lua_State* L) {
    std::uint64_t seed = 0;
    if (lua_isnoneornil(L, 1)) {
        seed = stream().next(); // "unpredictable", yet decided by --seed
    } else {
        int whole = 0;
        seed = static_cast<std::uint64_t>(lua_tointegerx(L, 1, &whole));
        if (!whole) seed = std::bit_cast<std::uint64_t>(luaL_checknumber(L, 1));
    }
    const lua_Integer second = luaL_optinteger(L, 2, 0);
    stream() = Random(seed, static_cast<std::uint64_t>(second));
    if (file_) {
        file_->seed_ = seed;
        file_->seeded_ = true;
        if (!file_->repeat_) game_ = stream(); // for molt.once, before the file ends
    }
    lua_pushinteger(L, static_cast<lua_Integer>(seed));
    lua_pushinteger(L, second);
    return 2;
}

std::optional<std::string> Repeatable::read(Reading reading, std::string_view key,
                                            FunctionRef<std::optional<std::string>()> now) const {
    return drawing ? now() : vm_.engine().journal().read(reading, key, now);
}

template <class T>
T Repeatable::read_number(Reading reading, T now) const {
    const std::string text = read(reading, "", [now] { return fmt("{}", now); }).value_or("");
    molt::from_chars(text.data(), text.data() + text.size(), now);
    return now;
}

lua_Integer Repeatable::unix_time() {
    const auto now = [this] { return read_number<lua_Integer>(Reading::Time, std::time(nullptr)); };
    if (!file_) return now();
    std::optional<lua_Integer>& first = file_->first_run_.unix_time;
    if (!first) first = now();
    return *first;
}

std::pair<lua_Integer, lua_Integer> Repeatable::zones(lua_Integer time) const {
    const lua_Integer own = zone_offset(time);
    return {read_number(Reading::Zone, own), own};
}

int Repeatable::time(lua_State* L) {
    if (lua_isnoneornil(L, 1)) {
        lua_pushinteger(L, unix_time());
        return 1;
    }
    os_time_(L);
    const lua_Integer here = lua_tointeger(L, -1);
    const auto [told, own] = zones(here);
    lua_pushinteger(L, wrapping_sum(here, own - told));
    return 1;
}

int Repeatable::date(lua_State* L) {
    lua_settop(L, 2);
    const char* format = luaL_optstring(L, 1, "%c");
    lua_Integer time = lua_isnil(L, 2) ? unix_time() : luaL_checkinteger(L, 2);
    if (format[0] != '!') {
        if (const auto [told, own] = zones(time); told != own) {
            time = wrapping_sum(time, told);
            lua_pushfstring(L, "!%s", format);
            lua_replace(L, 1);
        }
    }
    lua_pushinteger(L, time);
    lua_replace(L, 2);
    return os_date_(L);
}

int Repeatable::getenv(lua_State* L) {
    const char* name = luaL_checkstring(L, 1);
    const std::optional<std::string> value = read(Reading::Env, name, [name] {
        const char* found = std::getenv(name);
        return found ? std::optional<std::string>(found) : std::nullopt;
    });
    value ? push(L, *value) : lua_pushnil(L);
    return 1;
}

int Repeatable::clock(lua_State* L) {
    const double own = static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
    double now = read_number(Reading::Clock, own + clock_ahead_);
    if (now > own + clock_ahead_) clock_ahead_ = now - own;
    if (file_) { // played back rather than frozen, so that a top level can time itself or wait
        std::vector<double>& readings = file_->first_run_.clock_readings;
        if (file_->readings_ < readings.size())
            now = readings[file_->readings_];
        else if (readings.size() < max_clock_readings)
            readings.push_back(now);
        ++file_->readings_;
    }
    lua_pushnumber(L, now);
    return 1;
}

} // namespace molt::lua

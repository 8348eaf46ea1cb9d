# shellcheck shell=bash
# Does what setup.sh does, and adds Node to this shell. The scripts of the web build source this file, and so can
# you. Then molt_use_emscripten adds emcc, and molt_install_node_modules fills web/node_modules.

# shellcheck source=scripts/lib/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/setup.sh" || return

# Installs web/environment-$1.yml if need be, and prints where it is. $2 says what it is, and $3 how large.
molt_web_environment() {
    local list=web/environment-$1.yml key prefix
    key=$(molt_packages "$list" | sha256sum)
    prefix=$MOLT_WEB_CACHE/$1-${key:0:12}
    molt_is_installed "$prefix" || molt_install "$prefix" "$list" "$2" "$3" || return
    printf '%s\n' "$prefix"
}

# Puts the folder $1 on PATH, after the native environment, whose programs it must not hide.
molt_add_to_path() {
    PATH=$CONDA_PREFIX/bin:$1:${PATH#"$CONDA_PREFIX/bin:"}
}

molt_use_node() {
    local prefix
    prefix=$(molt_web_environment node Node "300 MB") || return
    molt_add_to_path "$prefix/bin"
}

# Sets EMSCRIPTEN to the folder of emcc, and puts that on PATH.
molt_use_emscripten() {
    local prefix binaryen folders
    prefix=$(molt_web_environment emscripten Emscripten "2 GB") || return
    binaryen=$(molt_web_environment binaryen Binaryen "100 MB") || return
    folders=("$prefix"/lib/emscripten-*)
    # These win over Emscripten's own file of settings, and over what an emsdk may have left in this shell.
    export EMSCRIPTEN=${folders[0]} EM_CONFIG=${folders[0]}/.emscripten EM_CACHE=${folders[0]}/cache \
        EM_LLVM_ROOT=$prefix/bin EM_NODE_JS=$prefix/bin/node EM_BINARYEN_ROOT=$binaryen EMSDK_PYTHON=$prefix/bin/python
    unset EMCC_CFLAGS EM_FROZEN_CACHE
    molt_add_to_path "$EMSCRIPTEN"
}

# Installs what web/package-lock.json lists, unless that is what is there.
molt_install_node_modules() (
    local wanted stamp=node_modules/.molt-installed
    cd "$MOLT_ROOT/web" && mkdir -p ../build && molt_lock ../build/npm.lock "another npm install" || return
    wanted=$(sha256sum package.json package-lock.json) || return
    [[ -f $stamp && $(<"$stamp") == "$wanted" ]] && return
    molt_say "installing the packages of web/package.json"
    npm ci --ignore-scripts --no-audit --no-fund --no-update-notifier --loglevel error </dev/null >&2 ||
        molt_fail "npm could not install web/package.json; the next run tries again" || return
    printf '%s\n' "$wanted" >"$stamp"
)

# Beside MOLT_ENV where that is set, since it is how to avoid a cache with a space in its path.
MOLT_WEB_CACHE=$MOLT_CACHE/web
[[ -z ${MOLT_ENV:-} ]] || MOLT_WEB_CACHE=$CONDA_PREFIX-web

molt_use_node

# shellcheck shell=bash
# Installs the environment of environment.yml if need be, and puts this shell in it. The scripts source
# this file, and so can you, from bash, to use cmake or a linter by hand. Sets MOLT_ROOT and MOLT_CACHE.
#
# The environment is named for its list of packages and lives in the user's cache, so clones share it.
# MOLT_ENV names another place: an environment that is there already is used as it is.

MOLT_ROOT=$(cd -P -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." >/dev/null && pwd)
MOLT_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/molt

molt_say() {
    printf 'molt: %s\n' "$*" >&2
}

molt_fail() {
    molt_say "$@"
    return 1
}

# Locks the file $1 until the calling (sub)shell and its children end. $2 says what a wait is for.
molt_lock() {
    exec 9>>"$1" || return
    flock --nonblock 9 && return
    molt_say "waiting for $2"
    flock 9
}

molt_find_installer() {
    local name
    # `type -P` skips the shell functions that these tools define under their own names. The last place is
    # where the installer below puts it, which PATH may not have yet.
    for name in micromamba mamba "${MAMBA_EXE:-}" conda "${CONDA_EXE:-}" "$HOME/.local/bin/micromamba"; do
        type -P -- "$name" && return
    done
    molt_fail "needs micromamba, mamba or conda; get one with: curl -L https://micro.mamba.pm/install.sh | bash"
}

# Lists the packages of the file $1.
molt_packages() {
    sed -n '/^dependencies:/,$ s/^ *- *\([^ #]*\).*/\1/p' "$MOLT_ROOT/$1"
}

molt_is_installed() {
    [[ -d $1/conda-meta && ! -e $1.unfinished ]]
}

# Installs into the folder $1 the packages of the file $2. $3 says what they are, and $4 how large.
molt_install() (
    local prefix=$1 list=$2 what=$3 size=$4 installer packages
    installer=$(molt_find_installer) || return
    mkdir -p -- "${prefix%/*}" && molt_lock "$prefix.lock" "another install into $prefix" || return
    molt_is_installed "$prefix" && return

    # Only a folder that an interrupted run of this function left behind is ever emptied.
    if [[ -e $prefix.unfinished ]]; then
        rm -rf -- "$prefix" || return
    elif [[ -e $prefix ]] && ! rmdir -- "$prefix" 2>/dev/null; then
        molt_fail "$prefix is not a conda environment; remove it, or set MOLT_ENV to another folder" || return
    fi
    molt_say "installing $what into $prefix (once; $size)"
    : >"$prefix.unfinished" || return
    # Not `env create`: its flags differ among the three, and it lets the user's own channels in.
    mapfile -t packages < <(molt_packages "$list")
    "$installer" create --yes --prefix "$prefix" --override-channels --channel conda-forge "${packages[@]}" \
        </dev/null >&2 ||
        molt_fail "${installer##*/} could not install $list; the next run starts again" || return
    rm -- "$prefix.unfinished"
)

# conda-forge has no Slang, so slangc comes from its makers' PyPI package, whose Python half goes unused.
MOLT_SLANG_VERSION=1.3.22

molt_has_slang() {
    [[ -d $1/slangtorch-$MOLT_SLANG_VERSION.dist-info ]]
}

molt_install_slang() (
    local prefix=$1 folder=$1/opt/slang
    [[ -x $prefix/bin/python ]] || return
    mkdir -p -- "$prefix/opt" && molt_lock "$folder.lock" "another install of slangc" || return
    molt_has_slang "$folder" && return
    molt_say "installing slangc into $folder (once; 35 MB)"
    rm -rf -- "$folder.unfinished" &&
        "$prefix/bin/python" -I -m pip install --quiet --disable-pip-version-check --root-user-action ignore \
            --retries 1 --no-deps --no-compile --only-binary :all: --target "$folder.unfinished" \
            "slangtorch==$MOLT_SLANG_VERSION" </dev/null >&2 &&
        chmod +x -- "$folder.unfinished/slangtorch/bin/slangc" &&
        rm -rf -- "$folder" && mv -- "$folder.unfinished" "$folder"
)

molt_activate() {
    local key prefix
    key=$(molt_packages environment.yml | sha256sum)
    prefix=$(realpath --canonicalize-missing -- "${MOLT_ENV:-$MOLT_CACHE/env-${key:0:12}}") || return
    if [[ $prefix == *[[:space:]]* ]]; then
        molt_fail "the compiler can't live in \"$prefix\"; set MOLT_ENV to a folder with no space in its path" ||
            return
    fi
    molt_is_installed "$prefix" || molt_install "$prefix" environment.yml "the compiler and libraries" "2.5 GB" ||
        return
    molt_has_slang "$prefix/opt/slang" || molt_install_slang "$prefix" ||
        molt_say "warning: could not install slangc, so Slang shaders won't load; the next run tries again"

    # What another active environment may have set, and would mix its files into the build.
    unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH \
        LD_LIBRARY_PATH CMAKE_PREFIX_PATH CMAKE_TOOLCHAIN_FILE CONDA_BUILD_SYSROOT HOST PREFIX \
        PKG_CONFIG PKG_CONFIG_LIBDIR PKG_CONFIG_SYSROOT_DIR PYTHONHOME PYTHONPATH
    export CONDA_PREFIX=$prefix PATH=$prefix/bin:$PATH CC=$prefix/bin/gcc CXX=$prefix/bin/g++ \
        PKG_CONFIG_PATH=$prefix/lib/pkgconfig:$prefix/share/pkgconfig PYTHONNOUSERSITE=1
}

molt_activate

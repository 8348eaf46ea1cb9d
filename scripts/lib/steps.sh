# shellcheck shell=bash
# For a script of steps that all run, whichever fail. It ends with molt_finish, which names those that did.
#
# Where MOLT_RECAP names a file, the last lines of each step that fails are added to it.

molt_failed_steps=()

molt_run_and_recap() (
    local name=$1 said
    set -o pipefail
    said=$(mktemp) || return
    trap 'rm -f -- "$said"' EXIT
    # Not through tee, which would wait for any process that the step leaves behind.
    (
        step=$BASHPID
        tail -n +1 --follow --sleep-interval 0.1 --pid "$step" -- "$said" &
        exec >>"$said" 2>&1
        "${@:2}"
    ) | cat && return
    { echo "== $name failed, and ended with:" && tail -n 60 -- "$said"; } >>"$MOLT_RECAP"
    return 1
)

# Runs the command that follows the step's name, $1.
molt_step() {
    echo "== $1"
    if [[ -n ${MOLT_RECAP:-} ]]; then molt_run_and_recap "$@"; else "${@:2}"; fi || molt_failed_steps+=("$1")
}

molt_all_passed() {
    ((${#molt_failed_steps[@]} == 0))
}

# Fails if any step did. $1 says what the steps are.
molt_finish() {
    if ! molt_all_passed; then
        echo "molt: $1 failed:$(printf ' [%s]' "${molt_failed_steps[@]}")" >&2
        return 1
    fi
    echo "$1 passed"
}

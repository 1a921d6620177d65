# shellcheck shell=bash
# Sourced by every step, from the repository's root.
set -euo pipefail
shopt -s inherit_errexit failglob

tools=${TMPDIR:-/tmp}/ninefold-ci
root=$PWD
shared=$root/../shared
PATH=$tools/venv/bin:$PATH
# shellcheck disable=SC2034 # The steps use it.
releases=(2f2a6a4 68ab5f9)

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect WHAT EXPECTED FOUND
expect() {
    [[ $2 == "$3" ]] || fail "$1: expected '$2', found '$3'"
}

# exits STATUS COMMAND...
exits() {
    local status=0
    "${@:2}" || status=$?
    expect "the status of ${*:2}" "$1" "$status"
}

# build_lightly CARGO-ARGUMENT...: a program that takes the least time to build and to run together.
# `cargo test` covers Arrow, and more optimised code.
build_lightly() {
    CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 CARGO_PROFILE_RELEASE_OPT_LEVEL=1 \
        cargo build --release --locked --no-default-features --features cli "$@"
}

need_ninefold() {
    if [[ -z ${NINEFOLD:-} ]]; then
        build_lightly --target-dir target/light
        NINEFOLD=$PWD/target/light/release/ninefold
    fi
    export NINEFOLD
}

# unpack_release COMMIT: prints the folder that has its files, which lasts from run to run.
unpack_release() {
    local folder=$tools/release-$1
    mkdir -p "$folder"
    # Steps run side by side, and new dates would make cargo build again.
    git -C "$root" archive "$1" | flock "$folder" tar -x --skip-old-files -C "$folder"
    echo "$folder"
}

# The reference data is other people's, so it lives beside the repository.
need_shared() {
    [[ -d $shared ]] || fail "$0 needs the reference data in ../shared"
}

# For builds that only show that a package is whole: unoptimised, in a folder that they share.
build_plainly() {
    export CARGO_TARGET_DIR=$root/target/plain CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_INCREMENTAL=0
}

# shellcheck shell=bash
# Installs what the other steps need, if it is missing.
source .ci/common.sh

packages=()
# provides COMMAND PACKAGE
provides() {
    command -v "$1" >/dev/null || packages+=("$2")
}
provides make make
provides c++ g++
provides pkg-config pkg-config
provides shellcheck shellcheck
provides qqwing qqwing
provides qemu-aarch64 qemu-user
provides aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu
provides chromium chromium
provides npm npm
provides java default-jre-headless
[[ -e /usr/aarch64-linux-gnu/lib/crt1.o ]] || packages+=(libc6-dev-arm64-cross)
python3 -c 'import ensurepip' 2>/dev/null || packages+=(python3-venv)
if ((${#packages[@]} > 0)); then
    apt-get update -q
    DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "${packages[@]}"
fi

mkdir -p "$tools"
[[ -x $tools/venv/bin/pip ]] || python3 -m venv "$tools/venv"
"$tools/venv/bin/pip" install -q --disable-pip-version-check -r .ci/requirements.txt

[[ -x $tools/cbindgen/bin/cbindgen ]] ||
    cargo install -q cbindgen --version 0.29.4 --locked --debug --root "$tools/cbindgen"

# install_rust FOLDER VERSION TARGET...
install_rust() {
    local prefix=$tools/$1 target libraries=() is_missing=false
    for target in "${@:3}"; do
        libraries+=("rust-std-$target=$2")
        [[ -d $prefix/lib/rustlib/$target ]] || is_missing=true
    done
    $is_missing || return 0
    command -v micromamba >/dev/null || fail "micromamba is needed, to install Rust for ${*:3}"
    rm -rf "$prefix"
    micromamba create -qy -p "$prefix" -c conda-forge "rust=$2" "${libraries[@]}"
}
install_rust rust-aarch64 1.94.0 aarch64-unknown-linux-gnu
install_rust rust-oldest 1.89.0 x86_64-pc-windows-msvc x86_64-apple-darwin wasm32-unknown-unknown

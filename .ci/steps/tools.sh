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
provides shellcheck shellcheck
provides qqwing qqwing
provides qemu-aarch64 qemu-user
provides aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu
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

if [[ ! -d $tools/rust-aarch64/lib/rustlib/aarch64-unknown-linux-gnu ]]; then
    command -v micromamba >/dev/null || fail "micromamba is needed, to install Rust for aarch64"
    rm -rf "$tools/rust-aarch64"
    micromamba create -qy -p "$tools/rust-aarch64" -c conda-forge \
        rust=1.94.0 rust-std-aarch64-unknown-linux-gnu=1.94.0
fi

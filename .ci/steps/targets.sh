# shellcheck shell=bash
# Type-checks on the oldest Rust that is supported: here, and for the systems that nothing here runs.
source .ci/common.sh

export PATH=$tools/rust-oldest/bin:$PATH
oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
[[ $(rustc --version) == "rustc $oldest."* ]] || fail "expected Rust $oldest, found $(rustc --version)"

# check TARGET CARGO-ARGUMENT...
check() {
    # The override skips zstd's build script, which would need a C compiler for the target.
    RUSTFLAGS='-D warnings' CARGO_PROFILE_DEV_OPT_LEVEL=0 cargo check --locked --target-dir target/oldest \
        --target "$1" --config "target.$1.zstd.rustc-link-lib=[]" "${@:2}"
    echo "ok $1"
}

check "$(rustc -vV | sed -n 's/^host: //p')" --all-features --lib --bins --examples
# Nothing of `columnar` differs between systems.
check x86_64-pc-windows-msvc --no-default-features --features cli,serde
check x86_64-apple-darwin --no-default-features --features cli,serde
check wasm32-unknown-unknown --no-default-features --features serde

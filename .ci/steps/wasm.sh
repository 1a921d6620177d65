# shellcheck shell=bash
# The npm package and the page: their lints and types, their tests, and the library's tests in Node.
source .ci/common.sh

need_ninefold
cd wasm
cargo fmt --check --package ninefold-wasm --package binding --package bindgen
export PATH=$tools/rust-oldest/bin:$PATH
npm run build
npm run lint
npm test
target=(--locked --target wasm32-unknown-unknown --target-dir target)
for features in "" whole; do
    cargo clippy "${target[@]}" --package binding --features "$features" -- -D warnings
done
cargo clippy --locked --target-dir target --package bindgen -- -D warnings
cargo test "${target[@]}" --test library

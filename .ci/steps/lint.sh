# shellcheck shell=bash
# Formatting, lints and types, for every language here.
source .ci/common.sh

shellcheck --external-sources .ci/run .ci/common.sh .ci/steps/*.sh
(
    cd scripts
    ruff check .
    ruff format --check .
    mypy --strict ./*.py racing
)

for package in . fuzz scripts/sudoku-crate; do
    cargo fmt --check --manifest-path "$package/Cargo.toml"
    cargo clippy --all-targets --manifest-path "$package/Cargo.toml" -- -D warnings
done
for features in "" io serde; do
    cargo clippy --locked --all-targets --no-default-features --features "$features" -- -D warnings
done
RUSTDOCFLAGS='-D warnings' cargo doc --locked --no-deps --all-features

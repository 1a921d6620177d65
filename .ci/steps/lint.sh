# shellcheck shell=bash
# Formatting, lints and types, for every language here.
source .ci/common.sh

shellcheck --external-sources .ci/run .ci/common.sh .ci/steps/*.sh
(
    cd scripts
    ruff check .
    ruff format --check .
    MYPYPATH=../python mypy --strict ./*.py racing
)
ruff check python
ruff format --check python

scripts/check-imports.py src
cargo fmt --check --package ninefold --package ninefold-python
cargo clippy --locked --workspace --all-targets -- -D warnings
# This also keeps the fuzz targets compiling.
for package in capi fuzz scripts/sudoku-crate; do
    cargo fmt --check --manifest-path "$package/Cargo.toml"
    cargo clippy --all-targets --manifest-path "$package/Cargo.toml" -- -D warnings
done
for features in "" io serde; do
    cargo clippy --locked --all-targets --no-default-features --features "$features" -- -D warnings
done
RUSTDOCFLAGS='-D warnings' cargo doc --locked --no-deps --all-features

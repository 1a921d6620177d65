# shellcheck shell=bash
# The promise to programs that were written against the release: its API, its bytes and its statuses.
source .ci/common.sh

release=2f2a6a4
old=$tools/release-$release
if [[ ! -x $old/target/release/ninefold ]]; then
    mkdir -p "$old"
    git archive $release | tar -x -C "$old"
    CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 \
        cargo build --release --locked --manifest-path "$old/Cargo.toml" --target-dir "$old/target"
fi

# describe_api PACKAGE-FOLDER: prints the path of rustdoc's JSON, which a stable compiler hides.
describe_api() {
    RUSTC_BOOTSTRAP=ninefold cargo rustdoc --quiet --locked --lib --no-default-features \
        --manifest-path "$1/Cargo.toml" --target-dir "$1/target/api" \
        -- -Z unstable-options --output-format json --cap-lints allow
    echo "$1/target/api/doc/ninefold.json"
}
before=$(describe_api "$old")
after=$(describe_api "$PWD")
scripts/compare-api.py "$before" "$after"
# The other way round, all that is new must count as lost, or the comparison sees nothing.
exits 1 scripts/compare-api.py "$after" "$before" >/dev/null

need_shared
need_ninefold
scripts/compare-outputs.py "$old/target/release/ninefold" "$NINEFOLD" "$shared" .ci/corrections.tsv

# shellcheck shell=bash
# The releases' bytes and exit statuses, against today's.
source .ci/common.sh

need_shared
need_ninefold
programs=()
for release in "${releases[@]}"; do
    old=$(unpack_release "$release")
    # Light optimisation takes the least time to build and to run together.
    CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 CARGO_PROFILE_RELEASE_OPT_LEVEL=1 \
        cargo build --release --locked --no-default-features --features cli \
        --manifest-path "$old/Cargo.toml" --target-dir "$old-target"
    programs+=("$release=$old-target/release/ninefold")
done
scripts/compare-outputs.py "$NINEFOLD" "$shared" .ci/corrections.tsv "${programs[@]}"

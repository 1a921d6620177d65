# shellcheck shell=bash
# The releases' bytes and exit statuses, against today's.
source .ci/common.sh

need_shared
need_ninefold
programs=()
for release in "${releases[@]}"; do
    old=$(unpack_release "$release")
    build_lightly --manifest-path "$old/Cargo.toml" --target-dir "$old-target"
    programs+=("$release=$old-target/release/ninefold")
done
scripts/compare-outputs.py "$NINEFOLD" "$shared" .ci/corrections.tsv "${programs[@]}"

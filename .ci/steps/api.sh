# shellcheck shell=bash
# The releases' Rust APIs, with all features on, against today's.
source .ci/common.sh

# A stable rustdoc hides its JSON. Were cargo to see the variable, it would build everything again.
export RUSTDOC=$scratch/rustdoc
printf '#!/bin/sh\nRUSTC_BOOTSTRAP=ninefold exec rustdoc "$@"\n' >"$RUSTDOC"
chmod +x "$RUSTDOC"

# describe NAME PACKAGE-FOLDER TARGET-FOLDER [RUSTDOC-ARGUMENT]...
describe() {
    cargo rustdoc --quiet --locked --lib --all-features --manifest-path "$2/Cargo.toml" --target-dir "$3" \
        -- -Z unstable-options --output-format json --cap-lints allow "${@:4}"
    mv "$3/doc/ninefold.json" "$scratch/$1.json"
}

# A hidden name still keeps a promise, though it makes none.
describe today "$root" "$root/target" --document-hidden-items
for release in "${releases[@]}"; do
    old=$(unpack_release "$release")
    CARGO_PROFILE_DEV_OPT_LEVEL=0 describe "$release" "$old" "$old-target"
    scripts/compare-api.py "$scratch/$release.json" "$scratch/today.json"
done

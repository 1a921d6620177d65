# shellcheck shell=bash
# The last release's own Rust tests, examples and manual, against today's library and program.
source .ci/common.sh

old=$(unpack_release "${releases[-1]}")
suites=(library io cli)
examples=(evolve evolve_marks hw21 solve_file)

# Today's package with the release's tests. Cargo takes it for the checkout, and so compiles only
# those, provided that all that the library is made from is linked and not copied. The tests get
# names of their own, so that they never pass for today's.
package=$scratch/package
cp -r "$old" "$package"
for name in .cargo Cargo.toml Cargo.lock src datasets python benches; do
    rm -rf "${package:?}/$name"
    ln -s "$root/$name" "$package/$name"
done
cd "$package"
for suite in "${suites[@]}"; do cp -r "tests/$suite" "tests/released_$suite"; done
for example in "${examples[@]}"; do cp "examples/$example.rs" "examples/released_$example.rs"; done

# build PROFILE KIND NAME: compiles without optimising, and prints the program's path.
build() {
    cargo rustc --locked --profile "$1" --target-dir "$root/target" --message-format json-render-diagnostics \
        "--$2" "released_$3" -- -C opt-level=0 -A warnings | tee "$scratch/built" |
        sed -n 's/.*"executable":"\([^"]*released_[^"]*\)".*/\1/p'
}

for suite in "${suites[@]}"; do
    program=$(build test test "$suite")
    # Two expect a record of some megabytes to be refused, which is now read. The third expects the
    # count of the empty grid never to end.
    "$program" --quiet --skip endless_records_are_refused --skip a_refusal_far_in_has_the_same_line \
        --skip a_long_wait_on_a_terminal_shows_progress
done

library=$(grep -o '[^"]*/libninefold[^"/]*\.rlib' "$scratch/built")
for page in README.md docs/library.md docs/rating.md; do
    rustdoc --test --edition 2024 "$page" --extern "ninefold=$library" -L "$root/target/debug/deps"
done

for example in "${examples[@]}"; do program=$(build dev example "$example"); done
tail -n +2 datasets/answers.csv >pairs.csv
"$program" datasets/answers.csv solved.txt
cut -d , -f 2 pairs.csv | cmp - solved.txt

# shellcheck shell=bash
# The C interface: its header is fresh, and C programs work with both libraries.
source .ci/common.sh

cbindgen=$tools/cbindgen/bin/cbindgen
[[ -x $cbindgen ]] || fail "cbindgen is missing: run 'bash .ci/run tools'"

cd capi
"$cbindgen" --quiet | diff -u include/ninefold.h - ||
    fail "the header is stale: run '$cbindgen -o include/ninefold.h' in capi"

cargo build --locked --target-dir target
cargo test --locked --target-dir target
built=$PWD/target/debug
flags=(-Wall -Wextra -Wpedantic -Werror -Iinclude)
static=("$built/libninefold.a" -lpthread -ldl -lm)
shared_library=("-L$built" -lninefold "-Wl,-rpath,$built")

cc -std=c99 "${flags[@]}" -fsanitize=address,undefined -fno-sanitize-recover=all tests/calls.c \
    "${static[@]}" -o "$scratch/calls"
"$scratch/calls"
c++ -std=c++11 "${flags[@]}" -x c++ tests/calls.c "${shared_library[@]}" -o "$scratch/calls"
"$scratch/calls"

# The last release's programs: with its header, as if built then, and with today's.
old=$(unpack_release "${releases[-1]}")/capi
for headers in "$old/include" include; do
    cc -std=c99 "-I$headers" "$old/tests/calls.c" "${shared_library[@]}" -o "$scratch/calls"
    "$scratch/calls"
done
cc -std=c99 -Iinclude "$old/examples/solve.c" "${shared_library[@]}" -o "$scratch/released"

cc -std=c99 "${flags[@]}" examples/one_by_one.c "${shared_library[@]}" -o "$scratch/one_by_one"
for limit in 1 2; do
    expect "one by one, to $limit" 1 "$("$scratch/one_by_one" $limit ../datasets/easy.txt | sort -u)"
done

cc -std=c99 "${flags[@]}" examples/solve.c "${static[@]}" -o "$scratch/static"
cc -std=c99 "${flags[@]}" examples/solve.c "${shared_library[@]}" -o "$scratch/shared"
make -s install BUILT="$built" PREFIX="$scratch/usr"
expect "the soname" libninefold.so.0 "$(objdump -p "$scratch/usr/lib/libninefold.so" | awk '/SONAME/ { print $2 }')"
read -r -a installed < <(PKG_CONFIG_PATH=$scratch/usr/lib/pkgconfig pkg-config --cflags --libs ninefold)
cc -std=c99 examples/solve.c "${installed[@]}" "-Wl,-rpath,$scratch/usr/lib" -o "$scratch/installed"
for _ in {1..60}; do tail -n +2 ../datasets/answers.csv; done >"$scratch/pairs.csv"
printf '%081d,multiple-solutions\n' 0 >>"$scratch/pairs.csv"
for example in static shared released installed; do
    cut -d , -f 1 "$scratch/pairs.csv" | "$scratch/$example" | cmp - <(cut -d , -f 2 "$scratch/pairs.csv")
    echo "ok $example"
done

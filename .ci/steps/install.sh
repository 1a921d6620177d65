# shellcheck shell=bash
# Each way to install must give one program, which works outside the checkout.
source .ci/common.sh

checkout=$PWD
build_plainly

# install_and_try NAME CARGO-INSTALL-ARGUMENT...
install_and_try() (
    prefix=$scratch/$1
    mkdir "$prefix"
    cd "$prefix"
    cargo install --locked --debug --root "$prefix" "${@:2}"
    expect "$1: installed programs" ninefold "$(ls bin)"

    tail -n +2 "$checkout/datasets/answers.csv" >pairs.csv
    cut -d , -f 1 pairs.csv >puzzles.txt
    bin/ninefold solve puzzles.txt | cmp - <(cut -d , -f 2 pairs.csv)
    expect "$1: counts" 1 "$(bin/ninefold count puzzles.txt | sort -u)"
    bin/ninefold
    expect "$1: valid puzzles" "$(wc -l <puzzles.txt)" "$(grep -c ' valid$' solutions.txt)"
    echo "ok $1"
)

cargo package --locked --no-verify --allow-dirty --target-dir "$scratch"
mkdir "$scratch/unpacked"
# With the archive's old dates, cargo could take the checkout's build for this one.
tar -xzf "$scratch"/package/ninefold-*.crate --touch --strip-components 1 -C "$scratch/unpacked"
install_and_try archive --path "$scratch/unpacked"
install_and_try git --git "file://$checkout" --rev "$(git rev-parse HEAD)" ninefold

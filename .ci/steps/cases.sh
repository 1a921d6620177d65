# shellcheck shell=bash
# Small inputs that imitate what programs write and people type, as files and through pipes.
source .ci/common.sh

need_shared
need_ninefold
cases=$shared/cases
out=$scratch/out
message=$scratch/message

# run STATUS FILE ARGUMENT...    Gives the file last, or pipes it in, as $way says.
run() {
    local status=0
    if [[ $way == file ]]; then
        "$NINEFOLD" "${@:3}" "$cases/$2" >"$out" 2>"$message" || status=$?
    else
        "$NINEFOLD" "${@:3}" - < <(cat "$cases/$2") >"$out" 2>"$message" || status=$?
    fi
    expect "$2, as a $way: status" "$1" "$status"
}

says() {
    grep -qF "$1" "$message" || fail "as a $way: expected '$1' in '$(<"$message")'"
}

# grades SOLVED
grades() {
    expect "as a $way: rows" 11 "$(wc -l <"$out")"
    expect "as a $way: solved" "$1" "$(grep -c ' solved' "$out")"
}

for way in file pipe; do
    for sample in "$cases"/read/*; do
        run 0 "read/${sample##*/}" convert --to line
        cmp "$out" "$cases/puzzles.txt" || fail "$sample, as a $way"
    done

    run 0 grade/gold-and-prediction.csv verify
    grades 10
    says '"solution"'
    says '"prediction"'
    run 2 grade/prediction-then-gold.csv verify --summary
    grades 7
    says '70.00%'
    for table in prediction-then-gold gold-and-prediction; do
        run 2 "grade/$table.csv" verify --summary --answers prediction
        grades 7
        says '70.00%'
    done
    run 2 grade/predictions.txt verify --summary "$cases/puzzles.txt"
    grades 7
    says '70.00%'

    run 0 other/write-table.tsv convert --to line --column solution
    cmp "$out" "$cases/solutions.txt" || fail "write-table.tsv, as a $way"
    run 0 other/numbered-header.csv count --append
    expect "fields in each line" 3 "$(awk -F , '{ print NF }' "$out" | sort -u)"
    run 2 other/ratings.txt check
    expect "ratings.txt: output" "" "$(<"$out")"
    expect "ratings.txt: messages" 1 "$(wc -l <"$message")"
    says 'found no 9x9 puzzle'
    run 0 other/two-folders.opensudoku filter
    cmp "$out" "$cases/other/two-folders.opensudoku" || fail "two-folders.opensudoku, as a $way"
    run 0 other/full-save.sdk check
    expect "full-save.sdk" valid "$(awk 'NR > 1 { print $2 }' "$out")"
    run 2 other/no-grids.jsonl check
    says 'records hold no grid'
    echo "ok every case, as a $way"
done

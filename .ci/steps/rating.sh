# shellcheck shell=bash
# Ratings against Sudoku Explainer's own, and their steps against the solutions.
source .ci/common.sh

need_shared
need_ninefold

# agrees LOW HIGH STRIDE EQUAL: of every STRIDE-th puzzle rated from LOW to HIGH, at least EQUAL
# percent get the same rating, and all get one within 0.2.
agrees() {
    awk -F '\t' -v low="$1" -v high="$2" -v stride="$3" \
        'NR > 1 && $2 >= low && $2 <= high && n++ % stride == 0 { print $1, $2 }' \
        "$shared/rating/rated.tsv" >"$scratch/band"
    "$NINEFOLD" rate --fields se --append "$scratch/band" |
        awk -v band="$1 to $2" -v equal="$4" -v puzzles="$(wc -l <"$scratch/band")" '
            { gap = ($2 - $3) ^ 2; same += gap < 0.001; nearby += gap < 0.05 }
            END {
                printf "%s: %d equal and %d within 0.2, of %d\n", band, same, nearby, NR
                exit !(NR >= 50 && NR == puzzles && 100 * same >= equal * NR && nearby == NR)
            }' || fail "too few ratings from $1 to $2 agree"
}

# The claims of docs/rating.md. The first three bands are rated whole, so they get no margin.
agrees 0 6.2 1 100
agrees 6.3 9.0 1 100
agrees 9.1 10.4 1 98.2
# The claim is 89.6%. The margin is two standard errors of a sample of 91, which is 6.4 points.
agrees 10.5 20 10 83.2

# The steps are checked for a sample of each corpus, which is smaller where each takes longer.
keeps_solutions='
import json, sys
puzzles = steps = 0
for line in sys.stdin:
    puzzle = json.loads(line)
    is_true = lambda m: puzzle["solutions"][0][9 * m["row"] + m["column"] - 10] == str(m["digit"])
    assert ("se" in puzzle) == (len(puzzle["solutions"]) == 1 and "." in puzzle["grid"]), line
    for step in puzzle["steps"]:
        assert not any(map(is_true, step["removed"])), line
        assert not step["placed"] or is_true(step["placed"]), line
        steps += 1
    puzzles += 1
assert puzzles == int(sys.argv[2]) > 0, f"{puzzles} puzzles were explained"
print(f"ok {sys.argv[1]}: {steps} steps")
'
while IFS=$'\t' read -r -u 3 name puzzles _; do
    case $name in
    hardest.txt) sample=6 ;;
    top1465.txt) sample=100 ;;
    *) sample=300 ;;
    esac
    "$NINEFOLD" convert --to line "$shared/corpora/$name" |
        awk -v stride=$((puzzles / sample + 1)) '(NR - 1) % stride == 0' >"$scratch/sample"
    "$NINEFOLD" explain --ladder se --json "$scratch/sample" >"$scratch/steps" || (($? == 1))
    python3 -c "$keeps_solutions" "$name" "$(wc -l <"$scratch/sample")" <"$scratch/steps"
done 3< <(tail -n +2 "$shared/corpora/expected.tsv")

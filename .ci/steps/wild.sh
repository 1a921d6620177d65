# shellcheck shell=bash
# Files that imitate real ones in no plain layout, as files and through pipes. And for every sample
# of text, the options that `inspect` gives must read it alike.
source .ci/common.sh

need_shared
need_ninefold
cd "$shared/wild"

# both STATUS FILE COMMAND...: prints what a file and a pipe both give.
both() {
    exits "$1" "$NINEFOLD" "${@:3}" "$2" >"$scratch/file" 2>/dev/null
    exits "$1" "$NINEFOLD" "${@:3}" < <(cat "$2") 2>/dev/null | cmp - "$scratch/file" >&2
    cat "$scratch/file"
}

for name in dump.sql prompt-with-gold.jsonl prompt-only.jsonl labelled-lines.txt bank.ts const-json.js \
    rows.yaml comma-first.txt space-blanks.json; do
    both 0 "$name" convert --to line | cmp - ../cases/puzzles.txt || fail "$name"
done
expect drawn-then-line 3 "$(both 0 drawn-then-line.txt check | grep -c ' valid')"
expect givens-then-marks 2 "$(both 0 givens-then-marks.txt check | grep -c ' valid')"
expect note-below 1 "$(both 0 note-below.txt check | grep -c ' valid')"
expect huge-number 3 "$(both 0 huge-number.jsonl check | grep -c ' valid')"
expect prompt-with-gold 7 "$(both 1 prompt-with-gold.jsonl verify --answers model_answer | grep -c solved)"
expect prompt-only 7 "$(both 1 prompt-only.jsonl verify --extract | grep -c solved)"
expect lone-surrogate 2 "$(both 0 lone-surrogate.jsonl verify --extract | grep -c solved)"
both 0 python-escapes.txt convert --keep-fields --to jsonl | python3 -c '
import ast, json, sys
assert [*map(json.loads, sys.stdin)] == [*map(ast.literal_eval, open("python-escapes.txt"))]'

for sample in ./* ../formats/*.* ../cases/read/* ../cases/grade/*.csv; do
    [[ $sample != *.md && $sample != */SOURCES.tsv ]] || continue
    "$NINEFOLD" inspect --json "$sample" >"$scratch/found"
    python3 -c 'import json; print(*json.loads(input())["options"], sep="\n")' <"$scratch/found" >"$scratch/options"
    mapfile -t options <"$scratch/options"
    "$NINEFOLD" convert "$sample" >"$scratch/guessed" 2>/dev/null
    "$NINEFOLD" convert "${options[@]}" "$sample" 2>/dev/null | cmp - "$scratch/guessed" || fail "$sample: ${options[*]}"
done

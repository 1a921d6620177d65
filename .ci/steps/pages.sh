# shellcheck shell=bash
# Each kind of page in Chromium: on a desktop, on a phone, and printed. And a real rival.
source .ci/common.sh

need_ninefold
scripts/check-pages.py "$NINEFOLD" "$scratch"

# A solver by someone else, which passes every trap.
"$NINEFOLD" bench --runs 1 --timeout 60 --rival 'qqwing --solve --one-line' datasets/answers.csv

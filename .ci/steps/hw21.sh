# shellcheck shell=bash
# The hw21 example, against the six files of its assignment.
source .ci/common.sh

need_shared
# The six files are small, so optimising would only cost time.
CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 make hw21
for number in 1 2 3 4 5 6; do
    ./hw21 "$shared/hw21/inputs/test$number" | cmp - "$shared/hw21/expected/expected$number"
    echo "ok test$number"
done

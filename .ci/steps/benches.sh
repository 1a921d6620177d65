# shellcheck shell=bash
# Runs each benchmark once, so that none rots.
source .ci/common.sh

cargo bench --locked --profile dev --bench '*' -- --test

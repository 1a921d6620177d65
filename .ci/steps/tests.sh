# shellcheck shell=bash
# The README's test command, and then the tests that need more of the system than a user may have.
source .ci/common.sh

cargo test
cargo test --test cli -- --ignored

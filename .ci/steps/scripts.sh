# shellcheck shell=bash
# The tests of scripts/.
source .ci/common.sh

need_ninefold
python3 -c "import ninefold" || fail "run the step 'python' first"
python3 -m unittest discover --verbose --start-directory scripts/tests

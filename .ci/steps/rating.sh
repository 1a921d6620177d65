# shellcheck shell=bash
source .ci/common.sh

# shellcheck shell=bash
# The Python package: each way to install it, outside the checkout, and then its tests, the
# last release's tests, and its types.
source .ci/common.sh

checkout=$PWD
cd "$scratch"
build_plainly
export MATURIN_PEP517_ARGS='--profile dev --locked'

# install_and_try NAME WHAT: into a fresh environment, which gets NumPy and nothing else.
install_and_try() {
    python3 -m venv "$1"
    "$1/bin/pip" install -q --disable-pip-version-check "$2"
    expect "$1: what is installed" "ninefold numpy" \
        "$("$1/bin/pip" freeze | sed 's/[ =].*//' | paste -s -d ' ' -)"
    "$1/bin/python" -c 'import ninefold as n; assert n.count(n.generate(3)).tolist() == [1, 1, 1]'
    expect "$1: the command" 1 "$("$1/bin/ninefold" count "$checkout/datasets/answers.csv" | sort -u)"
    echo "ok $1"
}

# The wheel is built from the source distribution, as pip does to install that. Its tests need an
# engine that is not too slow. Its files have fixed dates, so cargo would keep an earlier run's build.
cargo clean --quiet --manifest-path "$checkout/Cargo.toml" --package ninefold --package ninefold-python
maturin sdist --manifest-path "$checkout/python/Cargo.toml" --out .
MATURIN_PEP517_ARGS+=' --config profile.dev.package.ninefold.opt-level=1' \
    pip wheel -q --disable-pip-version-check --no-deps --no-cache-dir ./ninefold-*.tar.gz
wheel=$(echo ninefold-*-abi3-*.whl)
expect "licences in the wheel" 2 "$(python3 -m zipfile -l "$wheel" | grep -c /licenses/LICENSE-)"
install_and_try wheel "$wheel"
# From git, pip must find the package. It would then compile the same files again.
pip install -q --disable-pip-version-check --dry-run --no-deps --ignore-installed \
    "git+file://$checkout@$(git -C "$checkout" rev-parse HEAD)#subdirectory=python"

# The step of the scripts uses this one too.
pip install -q --disable-pip-version-check --no-deps --force-reinstall "$wheel"
pytest -q -p no:cacheprovider "$checkout/python/tests"
old=$(unpack_release "${releases[-1]}")
# One case expects the count of the empty grid never to end.
pytest -q -p no:cacheprovider "$old/python/tests" -k 'not (test_ctrl_c_ends_a_call and None)'
python3 -m mypy.stubtest --mypy-config-file "$checkout/python/pyproject.toml" ninefold
cd "$checkout/python"
mypy ninefold

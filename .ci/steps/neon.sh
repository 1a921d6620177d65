# shellcheck shell=bash
# The library's tests on NEON, under emulation. They cover the serde feature too.
source .ci/common.sh

export PATH=$tools/rust-aarch64/bin:$PATH
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER='qemu-aarch64 -L /usr/aarch64-linux-gnu'
# The skipped test takes minutes here, and runs no vector code that the others do not.
# Another compiler in the same folder would make the other steps build everything again.
cargo test --locked --target aarch64-unknown-linux-gnu --target-dir target/neon \
    --no-default-features --features serde --test library -- --skip a_count_of_pencil_marks_is_the_sum

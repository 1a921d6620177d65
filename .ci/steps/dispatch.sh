# shellcheck shell=bash
# On a processor without AVX, the same program must fall back and give the same answers.
source .ci/common.sh

need_ninefold
old=(qemu-x86_64 -cpu Nehalem "$NINEFOLD")

version=$("${old[@]}" --version)
[[ $version == *'(sse4.2)'* ]] || fail "expected sse4.2 in '$version'"
exits 2 "${old[@]}" count --backend avx2 datasets/easy.txt

for command in check solve count; do
    "$NINEFOLD" $command datasets/{easy,typical,hard}.txt >"$scratch/expected"
    "${old[@]}" $command datasets/{easy,typical,hard}.txt | cmp - "$scratch/expected"
    echo "ok $command"
done

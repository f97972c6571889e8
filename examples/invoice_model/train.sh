#!/usr/bin/env bash
# Trains the bundled invoice model. Run it again to go on after an interruption.
#
#   train.sh DOCUMENTS_DIR OUT_DIR
#
# DOCUMENTS_DIR is what examples/standins/convert.sh writes. The result is OUT_DIR/invoice;
# `bros export OUT_DIR/invoice --compact -o bros_cli/bundled` packs it. OUT_DIR/general, the stage
# before, has seen neither SROIE nor CORD.
set -euo pipefail
data=$1 out=$2 here=$(dirname "$0")
shard=${SHARD:-6000} steps=${STEPS:-3000} batch=${BATCH:-64} jobs=${JOBS:-$(nproc)}
synthetic=${SYNTHETIC:-$out/synthetic} start=${START:-$out/start}

for seed in $(seq 16); do
    [ -e "$synthetic/$seed.jsonl" ] || echo "-n $shard --seed $seed -o $synthetic/$seed.jsonl"
done | xargs -r -L 1 -P "$jobs" bros synth -j 1 -q
[ -e "$start" ] || python "$here/prune.py" "$synthetic/1.jsonl" "$data/invoice-rvlcdip.jsonl" -o "$start"

times() { for _ in $(seq "$1"); do printf '%s\n' "${@:2}"; done; } # a file named twice counts twice
stage() { # COMMAND NAME STEPS ARGUMENTS...
    [ -e "$out/$2/config.json" ] ||
        bros "$1" -o "$out/$2" --steps "$3" --batch-size "$batch" -j "$jobs" --resume "${@:4}"
}
mapfile -t scans < <(times 4 "$data/invoice-rvlcdip.jsonl")
mapfile -t receipts < <(times 4 "$data/invoice-sroie.jsonl" "$data/invoice-cord.jsonl")

stage pretrain pretrained $((steps / 8)) "$synthetic/1.jsonl" "${scans[@]}" \
    --from "$start" --lr 2e-4 --held-out 0.004
stage finetune general "$steps" "$synthetic" "${scans[@]}" \
    --from "$out/pretrained" --lr 3e-4 --held-out 0.0002 --no-export
stage finetune invoice $((steps / 4)) "$synthetic"/{2,3,4,5}.jsonl "${scans[@]}" "${receipts[@]}" \
    --from "$out/general" --lr 1e-4 --head-lr 5e-4 --held-out 0.002 --no-export

#!/usr/bin/env bash
# Makes the bundled invoice model as OUT_DIR/bundled, in two to three hours on two cores.
# Run it again to go on after an interruption.
#
#   train.sh DOCUMENTS_DIR OUT_DIR
#
# DOCUMENTS_DIR is what examples/standins/convert.sh writes. OUT_DIR/synthetic is the last stage
# that has seen no real document. STEPS=2 tries every stage in a few minutes.
set -euo pipefail
data=$1 out=$2 here=$(dirname "$0")
mkdir -p "$out"

synth() { # NAME COUNT SEED
    [ -e "$out/$1.jsonl" ] || bros synth -n "$2" --seed "$3" -o "$out/$1.jsonl"
}
stage() { # COMMAND NAME START STEPS ARGUMENTS...
    [ -e "$out/$2/config.json" ] ||
        bros "$1" -o "$out/$2" --from "$out/$3" --steps "${STEPS:-$4}" --resume "${@:5}"
}
# Hardly a page is seen twice, so dropout would only slow the learning.
tune() { stage finetune "$@" --dropout 0 --no-export; }

synth first 8000 1
synth second 7000 3
synth unlabelled 500 2
synth third 8000 11
synth many 22000 13
# Names and numbers are the slowest to learn, and a short page has as many as a long one.
LC_ALL=C awk 'length < 18000' "$out/many.jsonl" > "$out/short.jsonl"
synth held-synthetic 100 1000
real=() held=(--validation "$out/held-synthetic.jsonl")
for name in sroie cord rvlcdip; do
    awk 'NR % 15' "$data/invoice-$name.jsonl" > "$out/$name.jsonl"
    awk 'NR % 15 == 0' "$data/invoice-$name.jsonl" > "$out/held-$name.jsonl"
    real+=("$out/$name.jsonl") held+=(--validation "$out/held-$name.jsonl")
done

[ -e "$out/start/config.json" ] ||
    python "$here/prune.py" "$out/first.jsonl" "$data/invoice-rvlcdip.jsonl" --layers 6 -o "$out/start"
tune rough start 1850 "$out/first.jsonl" --batch-size 4 --lr 3e-4 --held-out 0.01
tune synthetic rough 1600 "$out/second.jsonl" --batch-size 4 --lr 2e-4 --head-lr 1.2e-3 --held-out 0.01
stage pretrain pretrained synthetic 250 "${real[@]}" "$out/unlabelled.jsonl" \
    --batch-size 4 --lr 1e-4 --held-out 0.01
# A file that is named twice counts twice. Confidence is calibrated on the held-out pages.
tune invoice pretrained 3000 "$out"/{third,short,sroie,cord}.jsonl "${real[@]}" \
    --batch-size 8 --lr 2.5e-4 --head-lr 1.5e-3 "${held[@]}"
[ -e "$out/bundled/config.json" ] || bros export "$out/invoice" --compact -o "$out/bundled"

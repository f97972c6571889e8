#!/usr/bin/env bash
# The FUNSD runs that start from a text encoder: word order, decoders, heads, positions and masking.
#
#   ablations.sh DOCUMENTS_DIR OUT_DIR [RUNS_AT_ONCE]
data=$1 out=$2 start=sentence-transformers/all-MiniLM-L6-v2
source "$(dirname "$0")/runs.sh"
short="--epochs 8 --lr 3e-4"
plain="$short --plain-encoder --heads plain"

pretrain() { # OBJECTIVE
    [ -e "$out/pretrained-$1/config.json" ] ||
        bros pretrain "$data/invoice-rvlcdip.jsonl" "$data/funsd-train.jsonl" --from "$start" \
            -o "$out/pretrained-$1" --plain-encoder --objective "$1" --steps 300 --batch-size 4 \
            --lr 3e-4 --held-out 0.02 --resume -j 1 -q
}
export -f pretrain

{
    echo funsd unsorted 0 --epochs 20 --plain-encoder --heads plain --no-sort
    echo pretrain tmlm
    echo pretrain both
    echo funsd default 0 "$short"
    echo funsd bio 0 "$short" --decoder bio
    echo funsd geometry 0 "$short" --plain-encoder
    for positions in absolute relative; do
        echo funsd geometry-$positions 0 "$short" --plain-encoder --positions $positions
    done
    echo funsd absolute 0 "$plain" --positions absolute
    for seed in 0 1 2; do
        for positions in relative bros; do
            echo funsd $positions $seed "$plain" --positions $positions
        done
    done
} | run_lines "${3:-1}"

for objective in tmlm both; do
    for seed in 0 1 2; do
        echo funsd $objective $seed "$short" --from "\"\$out/pretrained-$objective\""
    done
done | run_lines "${3:-1}"

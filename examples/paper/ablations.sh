#!/usr/bin/env bash
# The FUNSD runs that start from a text encoder: word order, decoders, positions, heads and masking.
#
#   ablations.sh DOCUMENTS_DIR OUT_DIR [RUNS_AT_ONCE]
data=$1 out=$2 start=sentence-transformers/all-MiniLM-L6-v2
source "$(dirname "$0")/runs.sh"
paper="--epochs 20 --plain-encoder --heads plain"

pretrain() { # OBJECTIVE
    [ -e "$out/pretrained-$1/config.json" ] ||
        bros pretrain "$data/invoice-rvlcdip.jsonl" "$data/funsd-train.jsonl" --from "$start" \
            -o "$out/pretrained-$1" --plain-encoder --objective "$1" --steps 1000 --batch-size 8 \
            --resume -j 1 -q
}
export -f pretrain

{
    echo pretrain tmlm
    echo pretrain both
    echo funsd unsorted 0 "$paper" --no-sort
    echo funsd unsorted-shuffled 0 "$paper" --no-sort --shuffle-words
    echo funsd unsorted-bio 0 "$paper" --no-sort --decoder bio
    for seed in 0 1 2; do
        echo funsd default $seed --epochs 20
        echo funsd bio $seed --epochs 20 --decoder bio
        echo funsd geometry $seed --epochs 20 --plain-encoder
        for positions in absolute relative bros; do
            echo funsd $positions $seed "$paper" --positions $positions
        done
    done
} | run_lines "${3:-1}"

for objective in tmlm both; do
    for seed in 0 1 2; do
        echo funsd $objective $seed "$paper" --from "\"\$out/pretrained-$objective\""
    done
done | run_lines "${3:-1}"

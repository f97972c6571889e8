#!/usr/bin/env bash
# Every run of docs/results.md with the small encoder. Finished runs are skipped.
#
#   tables.sh DOCUMENTS_DIR OUT_DIR [RUNS_AT_ONCE]
#
# DOCUMENTS_DIR is what examples/standins/convert.sh writes.
set -euo pipefail
export data=$1 out=$2 small=${SMALL:-sentence-transformers/all-MiniLM-L6-v2}
at_once=${3:-1}
mkdir -p "$out"

pretrain() { # OBJECTIVE
    bros pretrain "$data/invoice-rvlcdip.jsonl" "$data/funsd-train.jsonl" -o "$out/$1" \
        --from "$small" --plain-encoder --objective "$1" --steps 1000 --batch-size 8 --resume -j 1 -q
}

score() { # NAME TRAIN TEST FLAGS...
    local name=$1 train=$2 test=$3
    shift 3
    [ -e "$out/$name.json" ] && return
    bros finetune "$train" -o "$out/$name" --from "$small" --batch-size 4 --held-out 0 \
        --no-export --resume -j 1 -q "$@"
    local measure=()
    [ -e "${test%.jsonl}.csv" ] && measure=(--values "${test%.jsonl}.csv" --date-order dmy --order shuffled)
    bros evaluate "$test" --model "$out/$name" "${measure[@]}" -j 1 -q -o "$out/$name.json"
    rm -r "$out/$name/checkpoints"
}

funsd() { # NAME SEED FLAGS...
    score "funsd-$1-$2" "$data/funsd-train.jsonl" "$data/funsd-test.jsonl" --seed "$2" "${@:3}"
}

cord_fold() { # K: every fifth receipt, from the Kth on, is the test set
    awk -v k="$1" 'NR % 5 != k' "$data/cord-dev.jsonl" > "$out/cord-train-$1.jsonl"
    awk -v k="$1" 'NR % 5 == k' "$data/cord-dev.jsonl" > "$out/cord-test-$1.jsonl"
    score "cord-links-$1" "$out/cord-train-$1.jsonl" "$out/cord-test-$1.jsonl" --epochs 30
}
export -f pretrain score funsd cord_fold

paper="--epochs 20 --plain-encoder --heads plain"
runs() {
    echo pretrain tmlm
    echo pretrain both
    echo 'score cord-r "$data/cordr-train.jsonl" "$data/cordr-test.jsonl" --epochs 20 --batch-size 8'
    echo 'score sroie "$data/sroie-train.jsonl" "$data/sroie-test.jsonl" --epochs 12'
    echo 'score icdar "$data/icdar-train.jsonl" "$data/icdar-test.jsonl" --epochs 30'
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
    for fold in 0 1 2 3 4; do echo cord_fold $fold; done
    for forms in 50 20; do echo funsd forms$forms 0 --limit $forms --steps 400; done
    for forms in 10 5; do
        for seed in 0 1 2; do echo funsd forms$forms $seed --limit $forms --steps 200; done
    done
}
runs_after_pretraining() {
    for objective in tmlm both; do
        for seed in 0 1 2; do echo funsd $objective $seed "$paper" --from "\"\$out/$objective\""; done
    done
}
runs | xargs -d '\n' -n 1 -P "$at_once" bash -ec
runs_after_pretraining | xargs -d '\n' -n 1 -P "$at_once" bash -ec

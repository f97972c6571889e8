#!/usr/bin/env bash
# The runs that start from a model that knows layout: the other sets, and FUNSD from few forms.
#
#   transfer.sh DOCUMENTS_DIR START OUT_DIR [RUNS_AT_ONCE]
#
# START is the `synthetic` stage of examples/invoice_model/train.sh, which has seen none of the sets.
data=$1 start=$2 out=$3
source "$(dirname "$0")/runs.sh"

split() { # SET FLAGS...
    score "$1.0" "$data/$1-train.jsonl" "$data/$1-test.jsonl" "${@:2}"
}
cord_fold() { # K: every fifth receipt, from the Kth on, is the test set
    awk -v k="$1" 'NR % 5 != k' "$data/cord-dev.jsonl" > "$out/cord-train-$1.jsonl"
    awk -v k="$1" 'NR % 5 == k' "$data/cord-dev.jsonl" > "$out/cord-test-$1.jsonl"
    score "cord-links.$1" "$out/cord-train-$1.jsonl" "$out/cord-test-$1.jsonl"
}
export -f split cord_fold

{
    echo split cordr --epochs 10
    echo split sroie
    echo split icdar
    for fold in 0 1 2 3 4; do echo cord_fold $fold; done
    for forms in 5 10; do echo funsd forms$forms 0 --limit $forms --steps 120; done
    for forms in 149 50 20; do echo funsd forms$forms 0 --limit $forms; done
    for seed in 1 2; do
        for forms in 5 10; do echo funsd forms$forms $seed --limit $forms --steps 120; done
    done
} | run_lines "${4:-1}"

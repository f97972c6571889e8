#!/usr/bin/env bash
# Makes the bundled invoice model as OUT_DIR/bundled, in about an hour on two cores.
# Run it again to go on after an interruption.
#
#   train.sh OUT_DIR [DOCUMENTS...]
#
# The words of any DOCUMENTS help to choose the vocabulary; they are not trained on.
set -euo pipefail
out=$1 here=$(dirname "$0")

synth() { # NAME COUNT SEED
    [ -e "$out/$1.jsonl" ] || bros synth -n "$2" --seed "$3" -o "$out/$1.jsonl"
}
# No page is seen twice, so dropout would only slow the learning.
stage() { # NAME DATA ARGUMENTS...
    [ -e "$out/$1/config.json" ] || bros finetune "$out/$2.jsonl" -o "$out/$1" \
        --batch-size 4 --dropout 0 --held-out 0.01 --no-export --resume "${@:3}"
}

synth first 8000 1
synth second 7000 3
[ -e "$out/start/config.json" ] ||
    python "$here/prune.py" "$out/first.jsonl" "${@:2}" --layers 6 -o "$out/start"
stage rough first --from "$out/start" --steps "${STEPS:-1850}" --lr 3e-4
stage invoice second --from "$out/rough" --steps "${STEPS:-1600}" --lr 2e-4 --head-lr 1.2e-3
bros export "$out/invoice" --compact -o "$out/bundled"

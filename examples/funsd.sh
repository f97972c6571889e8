#!/usr/bin/env bash
# Trains the LayoutLM + BROS hybrid on FUNSD, leaves it in OUT_DIR, and scores it on the test forms.
# Run it again to go on after an interruption.
#
#   funsd.sh FUNSD_DIR OUT_DIR
set -euo pipefail
funsd=${1:?usage: funsd.sh FUNSD_DIR OUT_DIR} out=${2:?usage: funsd.sh FUNSD_DIR OUT_DIR}

[ -e "$out/config.json" ] ||
    bros finetune "$funsd/training_data" -o "$out" --from microsoft/layoutlm-base-uncased \
        --epochs 20 --held-out 0 --cutoff 0.6 --resume
bros evaluate "$funsd/testing_data" --model "$out" --order shuffled

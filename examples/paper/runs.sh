# Shared by the scripts beside it, which set $data, $start and $out. Finished runs are skipped.
set -euo pipefail
mkdir -p "$out"

score() { # NAME TRAIN TEST FLAGS...
    local name=$1 train=$2 test=$3 measure=()
    [ -e "$out/$name.json" ] && return
    bros finetune "$train" -o "$out/$name" --from "$start" --dropout 0.1 --held-out 0 \
        --no-export --resume -j 1 -q "${@:4}"
    if [ -e "${test%.jsonl}.csv" ]; then
        measure=(--values "${test%.jsonl}.csv" --date-order dmy --order shuffled)
    fi
    bros evaluate "$test" --model "$out/$name" "${measure[@]}" -j 1 -q -o "$out/$name.json"
    rm -r "$out/$name/checkpoints"
}

funsd() { # NAME SEED FLAGS...
    score "$1.$2" "$data/funsd-train.jsonl" "$data/funsd-test.jsonl" --seed "$2" "${@:3}"
}

run_lines() { # RUNS_AT_ONCE
    xargs -d '\n' -n 1 -P "$1" bash -ec
}
export data start out
export -f score funsd

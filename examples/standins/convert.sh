#!/usr/bin/env bash
# The public data sets as documents: convert.sh DATA_DIR OUT_DIR
# docs/results.md lists the folders that DATA_DIR must hold, and where each comes from.
set -euo pipefail
data=$1 out=$2 here=$(dirname "$0")
cord_csv=$data/cord-v2-dev/validation_data.csv
mkdir -p "$out"

bros convert "$data/funsd/training_data" -o "$out/funsd-train.jsonl"
bros convert "$data/funsd/testing_data" -o "$out/funsd-test.jsonl"
bros convert "$cord_csv" -o "$out/cord-dev.jsonl"
for split in train test; do
    python "$here/sroie_split.py" "$data/sroie" $split > "$out/sroie-$split.jsonl"
    python "$here/sroie_split.py" "$data/sroie" $split values > "$out/sroie-$split.csv"
    python "$here/cord_r.py" "$data/cord-r" $split > "$out/cordr-$split.jsonl"
    python "$here/icdar_tables.py" "$data/icdar2013-tables" $split > "$out/icdar-$split.jsonl"
done
python "$here/cord_items.py" "$data/cord-test-items" words > "$out/cord-items-test.jsonl"
python "$here/cord_items.py" "$data/cord-test-items" truth > "$out/cord-items-truth.jsonl"

# With the bundled model's labels.
python "$here/invoice_sroie.py" "$data/sroie" > "$out/invoice-sroie.jsonl"
python "$here/invoice_cord.py" "$data/cord-r" "$cord_csv" > "$out/invoice-cord.jsonl"
python "$here/invoice_rvlcdip.py" "$data/rvlcdip-invoices" > "$out/invoice-rvlcdip.jsonl"
python "$here/invoice_funsd.py" "$data/funsd/testing_data" > "$out/invoice-funsd-test.jsonl"
sed '1s/company/seller_name/; 1s/address/seller_address/; 1s/date/issue_date/' \
    "$out/sroie-test.csv" > "$out/invoice-sroie-test.csv"

#!/bin/sh
# Turns a folder of invoices into two spreadsheets. Run it again as files arrive:
# only the new ones are OCRed.
#
#   examples/pipeline.sh INBOX OUT
#
# Exits with 1 if a file could not be read, and with 4 if an invoice needs a person's review.
set -u
inbox=$1
out=$2

bros ocr "$inbox" -o "$out/documents.jsonl" --skip-done
reading=$?
[ "$reading" -le 1 ] && [ -s "$out/documents.jsonl" ] || exit "$reading"

bros extract "$out/documents.jsonl" -o "$out/items.csv" --format items-csv --quiet || exit
bros extract "$out/documents.jsonl" -o "$out/fields.csv" \
    --require invoice_number --require issue_date --require total --min-confidence 0.5
gates=$?

[ "$reading" -eq 0 ] || exit "$reading"
exit "$gates"

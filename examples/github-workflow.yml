# Checks every invoice in a repository's invoices/ folder. Copy it to .github/workflows/ and set
# the repository variable BROS_PACKAGE to a wheel's path or to git+URL of this project.
name: invoices

on:
  push:
    paths: ["invoices/**"]

permissions:
  contents: read

jobs:
  extract:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.14"

      # Extracting on a CPU needs neither torch nor its gigabytes of CUDA libraries.
      - name: Install bros for the CPU
        env:
          BROS_PACKAGE: ${{ vars.BROS_PACKAGE }}
        run: |
          pip install --no-deps "$BROS_PACKAGE"
          pip install numpy onnxruntime orjson pillow pillow-heif pypdfium2 rapidocr rich \
            "tokenizers==0.23.*" typer
          bros doctor

      # Exit code 1: a file could not be read. 4: an invoice lacks a required field.
      - name: Extract
        run: >
          bros extract invoices -o invoices.csv
          --require invoice_number --require total --min-confidence 0.8

      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: invoices
          path: invoices.csv

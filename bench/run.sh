# shellcheck shell=bash
# ./dev bench: builds what the benchmark runs, times the peers, and prints the tables.

# Sets PYTHON to an interpreter that has the peers.
need_peers() {
  for PYTHON in "${PYTHON:-python3}" "$CACHE/peers/bin/python"; do
    "$PYTHON" -c 'import sklearn, mealpy' 2>/dev/null && return
  done
  python3 -m venv "$CACHE/peers"
  "$PYTHON" -m pip install --quiet numpy pandas scikit-learn scipy matplotlib opfunu
  # mealpy pins an old NumPy that it does not need.
  "$PYTHON" -m pip install --quiet --no-deps mealpy
}

build_bench_worker() {
  cargo build --package plumbline-bench --target "$WASM" --profile worker
  wasm-bindgen --target no-modules --no-typescript --out-dir target/bench "target/$WASM/worker/bench.wasm"
  if has wasm-opt; then
    wasm-opt -O3 --enable-bulk-memory --enable-nontrapping-float-to-int --enable-simd \
      target/bench/bench_bg.wasm -o target/bench/bench_bg.wasm
  fi
}

bench() {
  local parts=(peers) given=() argument
  for argument in "$@"; do
    case $argument in
      --all) parts+=(workers learners page command compare extremes) ;;
      /*) given=("$argument") ;;
      *) given=("$OLDPWD/$argument") ;;
    esac
  done
  {
    need_page_tools
    need_node_packages
    need_chromium
    need_peers
    build_bench_worker
    if ((${#parts[@]} > 1)); then
      build --release
      cargo build --release
    fi
    OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 \
      "$PYTHON" bench/peers.py target/bench/workloads.json ${given[@]+"${given[@]}"}
  } >&2
  node bench/main.mjs target/bench/workloads.json "${parts[@]}"
}

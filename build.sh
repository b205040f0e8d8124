#!/usr/bin/env bash
# Builds, runs and tests domshell. `./build.sh help` lists what it does.
set -euo pipefail
cd "$(dirname "$0")"

usage() {
  cat <<'USAGE'
./build.sh            build dist/domshell and dist/extension/
./build.sh dev        the same, unoptimised and quick
./build.sh run        build, then open a browser and a prompt (launch's arguments may follow)
./build.sh test       build, then run every check and test
./build.sh lint-js    only the JavaScript checks
./build.sh bench DIR  measure beside other browser tools, on the pages in DIR
./build.sh package    make every package in dist/ (Rust targets to cross-compile for may follow)
USAGE
}

WASM=wasm32-unknown-unknown
WINDOWS=x86_64-pc-windows-gnu
TARGET=${CARGO_TARGET_DIR:-target}
export DOMSHELL_EXTENSION=$PWD/dist/extension
export PATH=$PWD/tests/node_modules/.bin:$PATH

need() {
  command -v "$1" >/dev/null || { echo "build.sh: $1 is missing: $2" >&2; exit 1; }
}

add_target() {
  [ -d "$(rustc --print target-libdir --target "$1")" ] && return
  need rustup "install Rust's standard library for $1"
  rustup target add "$1"
}

build() {
  local profile=$1 folder=${1/dev/debug}
  need cargo "install Rust 1.91 or later with rustup"
  need npm "install Node.js 20 or later"
  add_target $WASM
  cargo run --quiet --package domshell-bundle --example bundle -- "$profile" dist/extension
  cargo build --profile "$profile"
  # A running copy keeps its own file.
  rm -f dist/domshell
  cp "$TARGET/$folder/domshell" dist/domshell
  ln -sf domshell dist/domshell-proxy
}

install_packages() {
  [ "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ] || (cd "$1" && npm ci --ignore-scripts)
}

install_python_packages() {
  local venv=tests/.cache/venv
  cmp -s tests/requirements.txt $venv/installed.txt && return
  need python3 "install Python 3.10 or later, with venv"
  python3 -m venv $venv
  $venv/bin/pip install --quiet --disable-pip-version-check --no-deps --requirement tests/requirements.txt
  cp tests/requirements.txt $venv/installed.txt
}

lint_js() {
  install_packages tests
  install_packages src/package
  prettier --log-level warn --check '{extension,www,tests,src/package}/**/*.{js,jsx,css}'
  eslint --config tests/eslint.config.js --max-warnings 0 extension www tests src/package
  tsc --project tests/tsconfig.json
}

lint_rust() {
  cargo fmt --all --check
  # cargo fmt does not see the files that a macro declares.
  rustfmt --edition 2024 --check src/engine/src/commands/*/*.rs
  cargo clippy --workspace --all-targets -- --deny warnings
  cargo clippy --package=domshell-{web,converter,jq,panel} --target $WASM -- --deny warnings
}

lint_scripts() {
  if command -v actionlint >/dev/null; then actionlint .github/workflows/*.yml; fi
  if command -v shellcheck >/dev/null; then shellcheck build.sh .ci/run; fi
}

# The tests that need these two programs are skipped without them.
build_for_wine() {
  command -v wine >/dev/null && command -v x86_64-w64-mingw32-gcc >/dev/null || return 0
  add_target $WINDOWS
  local programs=(--target "$WINDOWS" --package domshell --package domshell-shim --bins --examples)
  cargo clippy "${programs[@]}" -- --deny warnings
  cargo build "${programs[@]}"
}

run_tests() {
  cargo test --workspace
  build_for_wine
  install_python_packages
  node --test --test-concurrency=2 --test-reporter=spec tests/e2e/*.test.js
}

# A later program for the same system and processor takes an earlier one's place in the npm package and the bundle.
package() {
  local target programs=("$(rustc --print host-tuple)=dist/domshell")
  for target; do
    add_target "$target"
    cargo build --release --target "$target"
    programs+=("$target=$TARGET/$target/release/domshell$([[ $target != *windows* ]] || echo .exe)")
  done
  install_packages src/package
  rm -f dist/*.{tar.gz,mcpb}
  node src/package/main.js dist "${programs[@]}"
  ls dist/npm/* dist/*.{tar.gz,mcpb,zip,json}
}

case ${1:-build} in
  build) build release ;;
  dev) build dev ;;
  run) build release; dist/domshell launch "${@:2}"; exec dist/domshell ;;
  test) build release; lint_rust; lint_js; lint_scripts; run_tests ;;
  lint-js) lint_js ;;
  bench) build release; install_packages tests; install_packages tests/bench; install_python_packages; node tests/bench/main.js "${@:2}" ;;
  package) build release; package "${@:2}" ;;
  help | --help | -h) usage ;;
  *) usage >&2; exit 2 ;;
esac

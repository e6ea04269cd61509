# shellcheck shell=bash
# What compiles Rust for a browser. web/build and web/check read this, in the repository's root.

platform=wasm32-unknown-unknown
# shellcheck disable=SC2034 # It is for the scripts that read this.
browser_code=(--package chicane-editor --package chicane-unpacker --features chicane-editor/worker --bins)
tools=${XDG_CACHE_HOME:-$HOME/.cache}/chicane-tools

fail() {
  echo "error: $1" >&2
  exit 1
}

has_platform() {
  [[ -d $(rustc --print target-libdir --target "$platform") ]]
}

install_platform() {
  if has_platform || { command -v rustup >/dev/null && rustup target add "$platform"; }; then
    return
  fi
  # The first Rust for which conda-forge has this platform.
  local version=1.96.0
  local rust=$tools/rust-$version
  if [[ ! -x $rust/bin/rustc ]]; then
    command -v micromamba >/dev/null || fail "Rust cannot build for $platform here; install Rust with rustup"
    micromamba create --yes --prefix "$rust" --channel conda-forge "rust=$version" "rust-std-$platform=$version"
  fi
  export PATH=$rust/bin:$PATH
}

# The tool must be of exactly the version of the crate.
install_bindgen() {
  local version
  version=$(grep -A1 '^name = "wasm-bindgen"' Cargo.lock | sed -n 's/^version = "\(.*\)".*/\1/p')
  local root=$tools/wasm-bindgen-$version
  export PATH=$root/bin:$PATH
  if [[ $(wasm-bindgen --version 2>/dev/null) != "wasm-bindgen $version" ]]; then
    cargo install --debug --no-default-features --root "$root" --bin wasm-bindgen "wasm-bindgen-cli@$version"
  fi
}

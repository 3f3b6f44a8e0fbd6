#!/bin/sh
# Installs what is missing to build and run Playproof. With `dev`, also what the tests and linters need.
# With `lint`, only what the linters need besides.
set -eu
cd "$(dirname "$0")/.."
PATH="$PWD/target/node/bin:$HOME/.cargo/bin:$PATH:/usr/sbin"
mode=${1:-run}

has() { command -v "$1" >/dev/null 2>&1; }
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }
is_installed() { [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]; }
has_browser() {
    [ -n "${PLAYPROOF_CHROMIUM:-}" ] || has chromium-headless-shell || has chrome-headless-shell ||
        has google-chrome || [ -d "/Applications/Google Chrome.app" ]
}

setup_apt() {
    missing=
    for package in ca-certificates curl build-essential pkg-config clang libclang-dev fonts-dejavu-core \
        libavcodec-dev libavformat-dev libavutil-dev libswscale-dev libegl1 libegl-mesa0 libgl1-mesa-dri; do
        is_installed "$package" || missing="$missing $package"
    done
    has nats-server || missing="$missing nats-server"
    [ "$mode" = run ] || has shellcheck || missing="$missing shellcheck"
    if [ "$mode" = dev ]; then
        has openssl || missing="$missing openssl"
        has unshare || missing="$missing util-linux"
        has ps || missing="$missing procps"
        has ffmpeg || missing="$missing ffmpeg"
        has bwrap || missing="$missing bubblewrap"
        has blender || missing="$missing blender python3-numpy"
    fi
    [ -n "$missing" ] || ! has_browser || return 0

    as_root apt-get update
    # Word splitting makes the list into arguments.
    # shellcheck disable=SC2086
    apt_install $missing
    has_browser || install_browser
    # The package may start a server for the whole network. Playproof starts its own, on loopback.
    case $missing in *nats-server*) as_root systemctl disable --now nats-server >/dev/null 2>&1 || true ;; esac
}

apt_install() { as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"; }

install_browser() {
    if apt-cache show chromium-headless-shell >/dev/null 2>&1; then
        apt_install chromium-headless-shell chromium-sandbox
    else
        # Ubuntu's Chromium is a snap, which cannot read the profile that Playproof makes for it.
        folder=$(mktemp -d)
        chmod 755 "$folder"
        curl -fsSL -o "$folder/chrome.deb" \
            "https://dl.google.com/linux/direct/google-chrome-stable_current_$(dpkg --print-architecture).deb"
        apt_install "$folder/chrome.deb"
        rm -r "$folder"
    fi
}

setup_brew() {
    formulas="pkgconf ffmpeg nats-server"
    [ "$mode" = run ] || formulas="$formulas node shellcheck micromamba prometheus"
    for formula in $formulas; do
        brew list "$formula" >/dev/null 2>&1 || brew install "$formula"
    done
    has_browser || brew install --cask google-chrome
}

setup_rust() {
    wanted=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    found=$(rustc --version 2>/dev/null | cut -d ' ' -f 2)
    if is_at_least "$wanted" "$found"; then
        return 0
    elif has rustup; then
        rustup toolchain install "$wanted"
        rustup override set "$wanted"
    else
        curl --proto '=https' -fsSL https://sh.rustup.rs | sh -s -- -y --no-modify-path --default-toolchain "$wanted"
    fi
}

is_at_least() { [ "$(printf '%s\n' "$1" "$2" | sort -V | head -n 1)" = "$1" ]; }

# Debian 12 and Ubuntu 24.04 package Node 18, which the linters refuse.
setup_node() {
    ! is_at_least v20.19 "$(node --version 2>/dev/null)" || return 0
    version=v22.12.0
    platform=$(uname -sm | sed 's/Linux /linux-/; s/Darwin /darwin-/; s/x86_64/x64/; s/aarch64/arm64/')
    mkdir -p target/node
    curl --proto '=https' -fsSL "https://nodejs.org/dist/$version/node-$version-$platform.tar.gz" |
        tar -xzf - -C target/node --strip-components 1
}

# The fleet tests start real servers. These stay under target/, where nothing runs them as a service.
setup_fleet_tools() {
    packages="minio-server etcd kubernetes-server kubernetes-client kubernetes-helm docker-compose"
    missing=
    for program in minio etcd kube-apiserver kubectl helm docker-compose; do
        [ -x "target/tools/bin/$program" ] || missing="$missing $program"
    done
    [ -n "$missing" ] || return 0
    if ! has micromamba; then
        echo "error: the fleet tests need$missing from conda-forge, and micromamba was not found" >&2
        echo "hint: install it (https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html)" >&2
        exit 1
    fi
    rm -rf target/tools
    # shellcheck disable=SC2086
    micromamba create --yes --quiet --prefix "$PWD/target/tools" --override-channels --channel conda-forge $packages
}

setup_prometheus() {
    if ! has apt-get; then
        ln -s "$(command -v prometheus)" "$(command -v promtool)" target/tools/bin
        return
    fi
    # Unpacked and not installed, because the package would start a server for the whole network.
    folder=$(mktemp -d)
    download() { (cd "$folder" && apt-get download prometheus); }
    download 2>/dev/null || { as_root apt-get update && download; }
    dpkg-deb --extract "$folder"/prometheus_*.deb "$folder/files"
    mv "$folder/files/usr/bin/prometheus" "$folder/files/usr/bin/promtool" target/tools/bin
    rm -r "$folder"
}

if has apt-get; then
    setup_apt
elif has brew; then
    setup_brew
else
    echo "warning: neither apt nor Homebrew is here; install Chromium, nats-server, clang and FFmpeg's libraries" >&2
fi
setup_rust
# A template may embed a file of an npm package.
if [ "$mode" != run ] || grep -qs 'npm:' templates/*/manifest.yaml; then
    setup_node
    npm ls >/dev/null 2>&1 || npm ci --no-audit --no-fund
fi
if [ "$mode" = dev ]; then
    setup_fleet_tools
    [ -x target/tools/bin/promtool ] || setup_prometheus
fi

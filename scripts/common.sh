# shellcheck shell=bash
# What the scripts beside this file share. Sets `root` to the top of the checkout.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Installs those of the named Debian or Ubuntu packages that are missing, and says so.
install_packages() {
    local package missing=() as_root=()
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu; going on as if these were installed: $*" >&2
        return
    fi
    for package; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) != installed* ]]; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]} == 0)); then return; fi
    if ((EUID != 0)); then as_root=(sudo); fi
    echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

install_build_tools() {
    install_packages gcc libc6-dev make cmake ocl-icd-opencl-dev libjansson-dev libpcre2-dev
}

install_test_tools() {
    install_packages pocl-opencl-icd libcmocka-dev libmpfr-dev python3-pytest python3-numpy \
        spirv-tools
}

# For the lib variants.
install_libraries() {
    install_packages libclblast-dev libvkfft-dev libopenblas-openmp-dev libfftw3-dev
}

# Runs a command under a heading with the time.
step() {
    printf '\n== %s (at %d s)\n' "$*" "$SECONDS"
    "$@"
}

build_preset() {
    (cd "$root" && cmake --preset "$1" && cmake --build --preset "$1" --parallel "$(nproc)")
}

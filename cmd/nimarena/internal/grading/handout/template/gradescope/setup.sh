#!/bin/sh
# Gradescope runs this once, to build its Ubuntu image. It installs the language,
# the language_version and the packages that course.yaml names. Zip it with
# run_autograder, a Linux nimarena, course.yaml and the course's folders.
set -eu
umask 022
root=${ROOT:-/autograder}
tools=$root/tools
nimarena=$root/source/nimarena
chmod +x "$nimarena"
mkdir -p "$tools/bin"
PATH=$tools/bin:$PATH

language='' version='' packages=''
if [ -f "$root/source/course.yaml" ]; then
  language=$("$nimarena" needs "$root/source/course.yaml" language)
  version=$("$nimarena" needs "$root/source/course.yaml" language_version)
  packages=$("$nimarena" needs "$root/source/course.yaml" packages)
fi

export DEBIAN_FRONTEND=noninteractive
apt_install() { apt-get install -y --no-install-recommends "$@"; }
apt_has() { apt-cache policy "$1" | grep -q 'Candidate: [0-9]'; }

# Ubuntu has only some versions of Java, so this takes the oldest that is new enough.
install_java() {
  jdk=${version:-21}
  until apt_has "openjdk-$jdk-jdk-headless"; do
    jdk=$((jdk + 1))
    if [ "$jdk" -gt 50 ]; then
      echo "This image has no JDK ${version:-21} or newer. Choose a newer base image, or lower language_version." >&2
      exit 1
    fi
  done
  apt_install "openjdk-$jdk-jdk-headless"
  ln -sf "/usr/lib/jvm/java-$jdk-openjdk-$(dpkg --print-architecture)/bin/"* "$tools/bin/"
}

# Versions of Python other than Ubuntu's own come from the deadsnakes archive.
install_python() {
  apt_install python3
  own=$(/usr/bin/python3 -c 'import sys; print("%d.%d" % sys.version_info[:2])')
  python=python${version:-$own}
  if [ "$python" != "python$own" ]; then
    apt_install software-properties-common gpg-agent
    add-apt-repository -y ppa:deadsnakes/ppa
  fi
  apt_install "$python" "$python-venv"
  "/usr/bin/$python" -m venv "$tools"
  for package in $packages; do
    "$tools/bin/pip" install "$package"
  done
}

# Ubuntu 22.04's own Node is too old. Node finds packages in /node_modules from any folder.
install_js() {
  apt_install npm
  npm install --prefix "$tools" "node@${version:-20}"
  ln -sf "$tools/node_modules/node/bin/node" "$tools/bin/node"
  for package in $packages; do
    npm install --prefix / "$package"
  done
}

# Since version 1.21, Go can download any later version of itself.
install_go() {
  seed=/usr/lib/go-1.22/bin/go
  apt_install golang-1.22-go ca-certificates
  wanted=local
  if [ -n "$version" ]; then
    wanted=go$version.0
  fi
  goroot=$(GOMODCACHE=$tools/go GOTOOLCHAIN=$wanted "$seed" env GOROOT)
  ln -sf "$goroot/bin/go" "$tools/bin/go"
}

apt-get update
for language in ${language:-java python}; do
  case $language in
  java) install_java ;;
  python) install_python ;;
  js) install_js ;;
  go) install_go ;;
  esac

  # If even a starter does not run, the image fails to build, and no student gets a zero for it.
  trial=$(mktemp -d)
  chmod a+rx "$trial"
  "$nimarena" new "$language" "$trial/"
  "$nimarena" check "$trial" --gradescope "$(mktemp -d)/results.json"
done

#!/bin/sh
# Gradescope runs this once, to build the image. Zip it with run_autograder, a
# Linux nimarena, course.yaml and the folders that it includes.
set -eu
source=${ROOT:-/autograder}/source
chmod +x "$source/nimarena"
language=$(sed -n 's/^language: *["'"'"']*\([A-Za-z]*\).*/\1/p' "$source/course.yaml" 2>/dev/null | tr '[:upper:]' '[:lower:]')

export DEBIAN_FRONTEND=noninteractive
apt-get update
for language in ${language:-java python}; do
  case $language in
  java) apt-get install -y --no-install-recommends default-jdk-headless ;;
  py*) apt-get install -y --no-install-recommends python3 ;;
  js | javascript | node) # Ubuntu 22.04's own Node is too old
    apt-get install -y --no-install-recommends npm
    npm install --prefix /opt/node node@20
    ln -sf /opt/node/node_modules/node/bin/node /usr/local/bin/node
    ;;
  go*) # and so is its default Go
    apt-get install -y --no-install-recommends golang-1.22-go
    ln -sf /usr/lib/go-1.22/bin/go /usr/local/bin/go
    ;;
  esac
  # If even a starter does not run, the image fails to build, and no student gets a zero for it.
  trial=$(mktemp -d)
  "$source/nimarena" new "$language" "$trial/"
  "$source/nimarena" check "$trial"
done

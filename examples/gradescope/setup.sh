#!/bin/sh
# Gradescope runs this once, to build the image. Zip it with run_autograder, a
# Linux nimarena binary, and a folder "course" for your own files, if any.
set -eu
apt-get update
apt-get install -y --no-install-recommends python3 default-jdk-headless
chmod +x /autograder/source/nimarena

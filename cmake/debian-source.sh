#!/usr/bin/env bash
# Downloads the upstream tarball of a Debian 13 source package into the working folder, from the mirror that
# this system already uses. It needs no root and leaves the system's own apt state alone.
set -euo pipefail
package=$1 state=$PWD/apt
mkdir -p "$state/lists/partial"
# shellcheck disable=SC2016 # apt expands these fields itself
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -v security | grep -m1 '/debian/$')
echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$state/sources.list"
apt=(apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=-
  -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update
"${apt[@]}" source --download-only --tar-only "$package"

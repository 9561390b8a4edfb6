#!/usr/bin/env bash
# Installs the last commit outside the checkout, from `npm pack` and from a git URL, and renders with each.
# Where SQLite must be compiled it takes several minutes, since npm does that three times.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

npm pack --silent --pack-destination "$work" >/dev/null
for source in "$work"/*.tgz "git+file://$checkout"; do
  cd "$(mktemp -d -p "$work")"
  echo '{ "type": "module" }' >package.json
  npm install --no-audit --no-fund --loglevel error "$source"
  npx --no-install playblast render node_modules/playblast/examples/flythrough.bin --quality draft -o preview.mp4
  test -s preview.mp4
  node --input-type module --eval "await Promise.all(['core', 'components', 'server'].map((entry) => import('playblast/' + entry)))"
  echo "ok: $source"
done

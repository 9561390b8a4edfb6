#!/usr/bin/env bash
# Builds the Dockerfile with no container engine, and renders a dump through the server inside the image.
# Run it as root, with Debian's buildah and debootstrap. It takes about ten minutes.
#
# With BASE_IMAGE unset, the base is made here from Debian and this machine's Node, so no registry is needed.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT
export BUILDAH_ISOLATION=chroot BUILDAH_FORMAT=docker
buildah() { command buildah --storage-driver vfs --root "$work/images" --runroot "$work/run" "$@"; }

make_base() {
  local root=$work/root prefix mirror container
  prefix=$(dirname "$(dirname "$(readlink -f "$(command -v node)")")")
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --format '$(REPO_URI)' | grep -v security | head -n 1)
  debootstrap --variant=minbase --include=ca-certificates bookworm "$root" "$mirror"
  mkdir -p "$root"/usr/local/{bin,include,lib/node_modules,etc}
  cp "$prefix/bin/node" "$root/usr/local/bin/"
  cp -a "$prefix/include/node" "$root/usr/local/include/"
  cp -aL "$(dirname "$(dirname "$(readlink -f "$(command -v npm)")")")" "$root/usr/local/lib/node_modules/npm"
  ln -s ../lib/node_modules/npm/bin/npm-cli.js "$root/usr/local/bin/npm"
  # The build reaches packages the way this machine does.
  cp -a /etc/apt/apt.conf.d/. "$root/etc/apt/apt.conf.d/"
  cp /etc/ssl/certs/ca-certificates.crt "$root/etc/ssl/certs/"
  printf 'registry=%s\nnodedir=/usr/local\ncafile=/etc/ssl/certs/ca-certificates.crt\n' "$(npm config get registry)" >"$root/usr/local/etc/npmrc"
  container=$(buildah from scratch)
  buildah add --quiet "$container" "$root" /
  buildah config --env PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin "$container"
  buildah commit --quiet --rm "$container" playblast-base
}

[ -n "${BASE_IMAGE:-}" ] || make_base
buildah bud --build-arg "BASE_IMAGE=${BASE_IMAGE:-localhost/playblast-base}" --tag playblast .

cat >"$work/probe.mjs" <<'PROBE'
import assert from 'node:assert';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const { Entrypoint, Cmd, Healthcheck } = JSON.parse(process.env.IMAGE).Docker.config;
const [command, ...args] = [...Entrypoint, ...Cmd];
const env = { ...process.env, HOST: '127.0.0.1', PORT: '0', PLAYBLAST_TOKEN: 'check' };
const server = spawn(command, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
process.on('exit', () => server.kill());
const [line] = await once(createInterface(server.stdout), 'line');
const { url } = JSON.parse(line);

const request = { method: 'POST', headers: { authorization: 'Bearer check' }, body: readFileSync('examples/flythrough.bin') };
const video = await fetch(`${url}/v1/render?burnIn=true&name=Check`, request);
assert.equal(video.status, 200);
writeFileSync('/data/check.mp4', Buffer.from(await video.arrayBuffer()));
const frames = execFileSync('ffprobe', '-v error -show_entries stream=nb_frames -of csv=p=0 /data/check.mp4'.split(' '));
const { id } = await (await fetch(`${url}/v1/timelines`, request)).json();
const sheet = await fetch(`${url}/v1/timelines/${id}/contact-sheet.jpg`, { headers: request.headers });
const { backend } = await (await fetch(`${url}/readyz`)).json();
execFileSync(Healthcheck.Test[1], Healthcheck.Test.slice(2), { env: { ...env, PORT: new URL(url).port } });
server.kill();
const [exitCode] = await once(server, 'exit');

const found = { uid: process.getuid(), backend, frames: Number(frames), sheet: sheet.status, exitCode };
assert.deepEqual(found, { uid: 10001, backend: 'mesa', frames: 120, sheet: 200, exitCode: 0 });
console.log('The image works:', found);
PROBE
container=$(buildah from playblast)
buildah add --quiet --chmod 644 "$container" "$work/probe.mjs" /tmp/probe.mjs
buildah run --env "IMAGE=$(buildah inspect --type image playblast | tr -d '\n')" "$container" -- node /tmp/probe.mjs

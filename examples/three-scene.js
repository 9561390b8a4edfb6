import { compile, decode, Player, threeHost } from 'playblast/core';

/** Plays a timeline's bytes on the objects of a three.js scene that have the same names as the timeline's ids. */
export function playCutscene(bytes, scene, { transformOrigin, onEvent }) {
  const template = compile(decode(bytes).document);
  const player = new Player(template, { host: threeHost(scene), instanceData: { transformOrigin }, onEvent });
  player.play();

  return {
    /** Call once a frame. Returns the camera to draw with, or nothing once the scene is the game's again. */
    update(seconds) {
      player.advanceSeconds(seconds);
      if (player.playing) return scene.getObjectByName(player.camera);
      player.restore();
    },
  };
}

// Generated pictures. Any slot may be empty, so whatever draws one must have art of its own to fall back on.

/** By slot. @type {Record<string, OffscreenCanvas | undefined>} */
const ART = {};

/**
 * Fills `ART` from generated-assets.js, and then starts the game.
 * @param {() => void} start
 */
function withArt(start) {
  const pictures = Object.entries(ASSETS).filter(([, url]) => url.startsWith("data:image/"));
  if (pictures.length === 0) return start();
  const decoded = pictures.map(async ([slot, url]) => {
    const image = new Image();
    image.src = url;
    await image.decode();
    ART[slot] = new OffscreenCanvas(image.width, image.height);
    ART[slot].getContext("2d")?.drawImage(image, 0, 0);
  });
  Promise.allSettled(decoded).then(start);
}

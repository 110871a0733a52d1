// The red-free and contrast views, worked out on the pixels that are on the screen.

/** @typedef {{redFree: boolean, contrast: boolean, outlines: boolean}} Look */

/** Red, green and blue together, in the black around a field of view. */
const UNLIT = 40;

/**
 * @param {number} width
 * @param {number} height
 */
export function surface(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser cannot draw.");
  context.imageSmoothingQuality = "high";
  return context;
}

/**
 * The picture's lighting, without its detail. The surround is made transparent before the averaging, so that it
 * does not darken the rim.
 * @param {ImageBitmap} bitmap
 */
export function lightingOf(bitmap) {
  const reduced = (/** @type {CanvasImageSource} */ from, /** @type {number} */ width) => {
    const context = surface(width, Math.ceil((width * bitmap.height) / bitmap.width));
    context.drawImage(from, 0, 0, context.canvas.width, context.canvas.height);
    return context;
  };
  const small = reduced(bitmap, 256);
  const image = small.getImageData(0, 0, small.canvas.width, small.canvas.height);
  const { data } = image;
  for (let i = 0; i < data.length; i += 4) data[i + 3] = data[i] + data[i + 1] + data[i + 2] < UNLIT ? 0 : 255;
  small.putImageData(image, 0, 0);
  return reduced(reduced(small.canvas, 28).canvas, 224).canvas;
}

/**
 * Each colour becomes an even tone, plus its relative difference from the lighting, amplified.
 * @param {Uint8ClampedArray} pixels
 * @param {Uint8ClampedArray} lighting
 */
export function raiseContrast(pixels, lighting) {
  const tones = [170, 110, 70];
  for (let i = 0; i < pixels.length; i += 4) {
    if (pixels[i] + pixels[i + 1] + pixels[i + 2] < UNLIT) continue;
    for (let c = 0; c < 3; ++c) {
      pixels[i + c] = tones[c] * (1 + (2.6 * (pixels[i + c] - lighting[i + c])) / (lighting[i + c] + 15));
    }
  }
}

/**
 * Blood is darkest in green light.
 * @param {Uint8ClampedArray} pixels
 * @param {number} gamma Under 1 brightens without clipping.
 */
export function keepGreen(pixels, gamma) {
  const curve = Uint8ClampedArray.from({ length: 256 }, (_, level) => 255 * (level / 255) ** gamma);
  for (let i = 0; i < pixels.length; i += 4) pixels[i] = pixels[i + 2] = pixels[i + 1] = curve[pixels[i + 1]];
}

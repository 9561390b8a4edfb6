/** Conversions of what `readPixels` gives: RGBA, with the bottom row first. */

/** Drops alpha, and puts the rows in the usual order, from the top. */
export function toRgb(source: Uint8Array, width: number, height: number, out: Uint8Array): void {
  const pixels = new Int32Array(source.buffer, source.byteOffset, width * height);
  const view = new DataView(out.buffer, out.byteOffset, out.length);
  let at = 0;
  for (let y = height - 1; y >= 0; y--) {
    const last = (y + 1) * width - 1;
    // Each write's fourth byte is overwritten by the next, so only a row's last pixel needs care.
    for (let i = y * width; i < last; i++, at += 3) view.setInt32(at, pixels[i], true);
    for (let part = 0; part < 3; part++) out[at++] = source[4 * last + part];
  }
}

/**
 * Converts to I420 by the BT.709 matrix, in limited range. Both sides must be even.
 *
 * Red and blue share one multiplication: in `pixel & 0xff00ff` they lie 16 bits apart, so a factor with their two
 * weights the other way round leaves the sum of both products in the upper half. Luma's weights are in 256ths.
 */
export function toI420(source: Uint8Array, width: number, height: number, out: Uint8Array): void {
  const pixels = new Int32Array(source.buffer, source.byteOffset, width * height);
  const lumaPairs = new Uint16Array(out.buffer, out.byteOffset, (width * height) / 2);
  const half = width >> 1;
  let blueAt = width * height;
  let redAt = blueAt + half * (height >> 1);
  for (let y = 0; y < height; y += 2) {
    let upper = (height - 1 - y) * width;
    let lumaAt = y * half;
    for (let x = 0; x < half; x++, upper += 2, lumaAt++) {
      const a = pixels[upper];
      const b = pixels[upper + 1];
      const c = pixels[upper - width];
      const d = pixels[upper - width + 1];
      lumaPairs[lumaAt] = luma(a) | (luma(b) << 8);
      lumaPairs[lumaAt + half] = luma(c) | (luma(d) << 8);
      const redBlue = (a & 0xff00ff) + (b & 0xff00ff) + (c & 0xff00ff) + (d & 0xff00ff);
      const green = ((a & 0xff00) + (b & 0xff00) + (c & 0xff00) + (d & 0xff00)) >> 8;
      const red = redBlue & 0xffff;
      const blue = redBlue >> 16;
      out[blueAt++] = (7196 * blue - 1649 * red - 5547 * green + 8421376) >> 16;
      out[redAt++] = (7196 * red - 6536 * green - 660 * blue + 8421376) >> 16;
    }
  }
}

function luma(pixel: number): number {
  return ((Math.imul(pixel & 0xff00ff, 0x2f0010) >>> 16) + 157 * ((pixel >> 8) & 255) + 4224) >> 8;
}

// Decodes the textures' pictures, and keeps those of the scene in view for the next scene.
import { make } from "../dom.js";

/**
 * A browser would turn a JPEG as its EXIF data says, while UVs refer to the pixels as they are stored.
 * @param {Uint8Array} file
 */
function hideExif(file) {
  const isJpeg = file[0] === 0xff && file[1] === 0xd8;
  for (let at = 2; isJpeg && file[at] === 0xff && file[at + 1] >= 0xe0; at += 2 + file[at + 2] * 256 + file[at + 3]) {
    if (file[at + 1] === 0xe1) {
      // Makes the segment a comment.
      file[at + 1] = 0xfe;
    }
  }
}

/** @param {string} packed An image file, deflated and in hexadecimal. */
async function decodePicture(packed) {
  const hex = new TextEncoder().encode(packed);
  const digit = (/** @type {number} */ at) => (hex[at] & 15) + (hex[at] >> 6) * 9;
  const bytes = new Uint8Array(hex.length / 2).map((_, at) => digit(2 * at) * 16 + digit(2 * at + 1));
  const stream = /** @type {ReadableStream<Uint8Array>} */ (new Response(bytes).body);
  const file = await new Response(stream.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
  hideExif(new Uint8Array(file));
  return createImageBitmap(new Blob([file]), { premultiplyAlpha: "premultiply" });
}

const onePixel = /** @type {CanvasRenderingContext2D} */ (
  Object.assign(make("canvas", ""), { width: 1, height: 1 }).getContext("2d", { willReadFrequently: true }));

/**
 * From 0 to 1. The picture repeats, and v = 0 is its bottom.
 * @param {ImageBitmap} picture @param {number} u @param {number} v
 */
export function opacityAt(picture, u, v) {
  const texel = (/** @type {number} */ share, /** @type {number} */ side) =>
    Math.min(side - 1, Math.floor((share - Math.floor(share)) * side) || 0);
  onePixel.clearRect(0, 0, 1, 1);
  onePixel.drawImage(picture, texel(u, picture.width), texel(1 - v, picture.height), 1, 1, 0, 0, 1, 1);
  return onePixel.getImageData(0, 0, 1, 1).data[3] / 255;
}

export class Pictures {
  /** @param {(picture: number) => string} packedPicture */
  constructor(packedPicture) {
    this.packedPicture = packedPicture;
    /** @type {Map<number, Promise<ImageBitmap | null>>} */
    this.decoded = new Map();
  }

  /**
   * Null for a texture that has no picture, or one that the browser refuses.
   * @param {SceneTexture[]} textures
   */
  load(textures) {
    return Promise.all(textures.map(({ picture }) => {
      if (picture === null) {
        return null;
      }
      const decoded = this.decoded.get(picture) || decodePicture(this.packedPicture(picture)).catch(() => null);
      this.decoded.set(picture, decoded);
      return decoded;
    }));
  }

  /** @param {SceneTexture[]} textures */
  keepOnly(textures) {
    const used = new Set(textures.map(({ picture }) => picture));
    for (const [picture, decoded] of this.decoded) {
      if (!used.has(picture)) {
        this.decoded.delete(picture);
        decoded.then((bitmap) => bitmap && bitmap.close());
      }
    }
  }
}

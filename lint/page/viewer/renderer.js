// Draws a shape and its marks with WebGL 2.
import { fillShaders, floorShaders, shaderPreamble, strokeShaders, surfaceShaders } from "./shaders.js";
import { moved, sphereAround, unit } from "./vectors.js";

/** @typedef {import("./shape.js").Shape} Shape */
/** @typedef {{array: WebGLVertexArrayObject | null, buffer: WebGLBuffer | null, count: number}} Vertices */
/**
 * @typedef {object} DrawnLayer
 * @property {Layer["look"]} look
 * @property {boolean} isWidespread
 * @property {Vertices} fills
 * @property {Vertices} lines
 * @property {Vertices} dots
 */
/** @typedef {Record<string, number | number[]>} Uniforms */

/** Radii in pixels. Levels differ in their lines as well as their colour. */
const looks = {
  note: { fill: 0.25, line: 0.9, dot: 4, dashed: 1 },
  warning: { fill: 0.38, line: 1.1, dot: 4.5, dashed: 0 },
  error: { fill: 0.5, line: 1.9, dot: 6, dashed: 0 },
  chosen: { fill: 0.45, line: 1.9, dot: 6.5, dashed: 0 },
};
/** More would bury the model. */
const mostLargeDots = 50;

/**
 * A colour of the style sheet, given there as #rrggbb.
 * @param {string} name
 */
function themeColour(name) {
  const hex = getComputedStyle(document.documentElement).getPropertyValue(`--mark-${name}`).trim();
  return [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255);
}

/** Stands in for a texture that has no picture. */
function checkerboard() {
  const image = new ImageData(8, 8);
  for (let pixel = 0; pixel < 64; ++pixel) {
    const grey = (pixel + (pixel >> 3)) % 2 === 0 ? 215 : 170;
    image.data.set([grey, grey, grey, 255], 4 * pixel);
  }
  return image;
}

/** @param {Vector[]} corners */
function isTooSmallToSee(corners) {
  return corners.length < 3 || sphereAround(corners).radius < 1e-4;
}

export class Renderer {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.surfaceProgram = this.link(surfaceShaders);
    this.fillProgram = this.link(fillShaders);
    this.strokeProgram = this.link(strokeShaders);
    this.floorProgram = this.link(floorShaders);
    this.placeholder = this.upload(checkerboard());
    this.surface = this.vertices([], []);
    this.floor = 0;
    /** @type {{texture: number, first: number, count: number}[]} */
    this.batches = [];
    /** @type {(ImageBitmap | null)[]} By texture. */
    this.pictures = [];
    /** @type {Map<ImageBitmap | null, WebGLTexture | null>} */
    this.uploaded = new Map();
    /** @type {Record<string, DrawnLayer[]>} */
    this.layers = { faults: [], chosen: [] };
  }

  /** @param {string[]} sources */
  link(sources) {
    const { gl } = this;
    const program = /** @type {WebGLProgram} */ (gl.createProgram());
    [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].forEach((kind, index) => {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, shaderPreamble + sources[index]);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    });
    gl.linkProgram(program);
    return program;
  }

  /** @param {ImageBitmap | ImageData} picture */
  upload(picture) {
    const { gl } = this;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    // Small pictures are pixel art or palettes, which blur badly.
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, picture.width <= 128 ? gl.NEAREST : gl.LINEAR);
    return texture;
  }

  /**
   * @param {number[] | Float32Array} values
   * @param {number[]} sizes Of each attribute.
   * @returns {Vertices}
   */
  vertices(values, sizes, isPerInstance = false) {
    const { gl } = this;
    const stride = sizes.reduce((sum, size) => sum + size, 0);
    const made = { array: gl.createVertexArray(), buffer: gl.createBuffer(), count: values.length / stride };
    gl.bindVertexArray(made.array);
    gl.bindBuffer(gl.ARRAY_BUFFER, made.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(values), gl.STATIC_DRAW);
    let offset = 0;
    sizes.forEach((size, attribute) => {
      gl.enableVertexAttribArray(attribute);
      gl.vertexAttribPointer(attribute, size, gl.FLOAT, false, 4 * stride, 4 * offset);
      gl.vertexAttribDivisor(attribute, Number(isPerInstance));
      offset += size;
    });
    return made;
  }

  /** @param {Vertices} vertices */
  release({ array, buffer }) {
    this.gl.deleteVertexArray(array);
    this.gl.deleteBuffer(buffer);
  }

  /** @param {Shape} shape @param {(ImageBitmap | null)[]} pictures */
  setShape(shape, pictures) {
    this.release(this.surface);
    const earlier = this.uploaded;
    this.pictures = pictures;
    this.uploaded = new Map([...new Set(pictures)]
      .map((picture) => [picture, picture && (earlier.get(picture) || this.upload(picture))]));
    earlier.forEach((texture, picture) => this.uploaded.has(picture) || this.gl.deleteTexture(texture));

    const { textureOfTriangle, uvs } = shape.geometry;
    const order = [...shape.drawable].sort((a, b) => textureOfTriangle[a] - textureOfTriangle[b]);
    const values = new Float32Array(24 * order.length);
    this.batches = [];
    order.forEach((triangle, index) => {
      const texture = textureOfTriangle[triangle];
      if (index === 0 || texture !== textureOfTriangle[order[index - 1]]) {
        this.batches.push({ texture, first: 3 * index, count: 0 });
      }
      this.batches[this.batches.length - 1].count += 3;
      const normal = shape.normalOf(triangle);
      shape.cornersOf(triangle).forEach((place, corner) => {
        const at = 24 * index + 8 * corner;
        values.set(place, at);
        values.set(normal, at + 3);
        values[at + 6] = uvs[6 * triangle + 2 * corner] || 0;
        values[at + 7] = uvs[6 * triangle + 2 * corner + 1] || 0;
      });
    });
    this.surface = this.vertices(values, [3, 3, 2]);
    this.floor = shape.floor;
  }

  /** @param {"faults" | "chosen"} slot @param {Shape} shape @param {Layer[]} layers */
  setLayers(slot, shape, layers) {
    this.layers[slot].flatMap(({ fills, lines, dots }) => [fills, lines, dots]).forEach((old) => this.release(old));
    this.layers[slot] = layers.map(({ look, elements }) => {
      const triangles = [...new Set(elements.triangles)].map((index) => shape.cornersOf(index));
      const outlines = triangles.flatMap((corners) =>
        corners.flatMap((corner, index) => [corner, corners[(index + 1) % corners.length]]));
      const edges = elements.edges.map((edge) => shape.placesOf(edge));
      const points = shape.placesOf(elements.points);
      // Dots show a triangle that its outline would not.
      const remnants = triangles.filter((corners) => isTooSmallToSee(corners)).flat();
      return {
        look,
        isWidespread: shape.isWidespread(elements),
        fills: this.vertices(triangles.filter((corners) => corners.length === 3).flat(2), [3]),
        lines: this.vertices([...outlines, ...edges.filter((ends) => ends.length === 2).flat()].flat(), [3, 3], true),
        dots: this.vertices([...points, ...remnants].flatMap((place) => [...place, ...place]), [3, 3], true),
      };
    });
  }

  /** @param {WebGLProgram} program @param {Uniforms} uniforms */
  use(program, uniforms) {
    const { gl } = this;
    gl.useProgram(program);
    for (const [name, value] of Object.entries(uniforms)) {
      const location = gl.getUniformLocation(program, name);
      const values = [value].flat();
      if (values.length === 16) {
        gl.uniformMatrix4fv(location, true, values);
      } else {
        [gl.uniform1fv, gl.uniform2fv, gl.uniform3fv, gl.uniform4fv][values.length - 1].call(gl, location, values);
      }
    }
  }

  /**
   * @param {import("./camera.js").Camera} camera @param {Shown} shown
   * @param {boolean} isCovered Other faces hide what is chosen. The model then fades, and that is drawn over it.
   */
  draw(camera, shown, isCovered) {
    const { gl } = this;
    const common = {
      camera: camera.matrix(),
      eye: camera.eye,
      pixelRatio: gl.drawingBufferWidth / camera.width,
      halfCanvas: [camera.width / 2, camera.height / 2],
      light: unit(moved(moved(camera.backward, camera.up, 0.7), camera.right, -0.5)),
    };
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.DEPTH_TEST);
    gl.disable(gl.BLEND);
    gl.depthFunc(gl.LEQUAL);
    this.drawSurface({ ...common, opacity: isCovered ? 0.35 : 1 }, shown);

    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.depthMask(false);
    gl.bindVertexArray(null);
    const floorColour = [...themeColour("floor"), camera.eye[1] > this.floor ? 0.28 : 0.08];
    this.use(this.floorProgram, { ...common, height: this.floor, colour: floorColour });
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);

    const chosenStrength = isCovered ? 1 : 0.6;
    for (const layer of [...(shown.marks ? this.layers.faults : []), ...this.layers.chosen]) {
      if (!layer.isWidespread) {
        // What the model hides still shows through it, faintly.
        gl.depthFunc(gl.GREATER);
        this.drawLayer(common, layer, layer.look === "chosen" ? chosenStrength : 0.25, false);
      }
      gl.depthFunc(gl.LEQUAL);
      this.drawLayer(common, layer, 1, true);
    }
  }

  /** @param {Uniforms} common @param {Shown} shown */
  drawSurface(common, shown) {
    const { gl } = this;
    gl.bindVertexArray(this.surface.array);
    gl.enable(gl.CULL_FACE);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    this.use(this.surfaceProgram, { ...common, colour: [...themeColour("back"), 1], wireframe: +shown.wireframe });
    for (const isBack of [false, true]) {
      gl.cullFace(isBack ? gl.FRONT : gl.BACK);
      // Back faces lie a little deeper, so that a double-sided face shows its front from both sides.
      gl.polygonOffset(isBack ? 1 : 0, isBack ? 8 : 0);
      for (const { texture, first, count } of this.batches) {
        gl.bindTexture(gl.TEXTURE_2D, this.uploaded.get(this.pictures[texture]) || this.placeholder);
        this.use(this.surfaceProgram, { textured: +(shown.textures && texture >= 0), warns: +(isBack && shown.backs) });
        gl.drawArrays(gl.TRIANGLES, first, count);
      }
    }
    gl.disable(gl.POLYGON_OFFSET_FILL);
    gl.disable(gl.CULL_FACE);
  }

  /** @param {Uniforms} common @param {DrawnLayer} layer @param {number} strength @param {boolean} isInView */
  drawLayer(common, { look, isWidespread, fills, lines, dots }, strength, isInView) {
    const { gl } = this;
    const { fill, line, dot: dotRadius, dashed } = looks[look];
    const colour = themeColour(look);
    if (isInView || look === "chosen") {
      const opacity = fill * (isWidespread && look !== "chosen" ? 0.06 : strength);
      this.use(this.fillProgram, { ...common, colour: [...colour, opacity] });
      gl.bindVertexArray(fills.array);
      gl.drawArrays(gl.TRIANGLES, 0, fills.count);
    }
    /** @param {Vertices} strokes @param {Uniforms} uniforms */
    const stroke = (strokes, uniforms) => {
      this.use(this.strokeProgram, { ...common, dashed: 0, ...uniforms });
      gl.bindVertexArray(strokes.array);
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, strokes.count);
    };
    const halo = [...(look === "chosen" ? [1, 1, 1] : [0.1, 0.08, 0.05]), strength];
    if (look === "chosen" && !isWidespread) {
      stroke(lines, { radius: line + 1.3, colour: halo });
    }
    const weight = isWidespread ? 0.35 : 1;
    stroke(lines, { radius: line * weight, colour: [...colour, strength * weight], dashed });
    const dotWeight = dots.count > mostLargeDots ? 0.45 : 1;
    stroke(dots, { radius: (dotRadius + 1.3) * dotWeight, colour: halo });
    stroke(dots, { radius: dotRadius * dotWeight, colour: [...colour, strength] });
  }
}

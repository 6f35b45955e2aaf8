// The canvas: what it shows, and how pointer and keys move its camera.
import { Camera, homePose, orbited, poseBetween, poseToSee, reframed, zoomed } from "./camera.js";
import { Renderer } from "./renderer.js";
import { Sight } from "./sight.js";

const flightMilliseconds = 450;
/** How long the camera must stand still before rays test what it sees. They are too slow for every frame. */
const restMilliseconds = 120;
/** How far a click may slip, in pixels. */
const clickSlip = 8;

/** @type {Record<string, number[]>} */
const arrowKeys = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const zoomKeys = { "+": 0.8, "=": 0.8, "-": 1.25 };

export class Viewport {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(records: Clicked[]) => void} onClick
   * @param {(isCovered: boolean) => void} onCover Told whether other faces hide what is highlighted.
   */
  constructor(canvas, onClick, onCover) {
    const gl = canvas.getContext("webgl2");
    if (!gl) {
      throw new Error("This browser has no WebGL 2, or has it turned off.");
    }
    this.canvas = canvas;
    this.renderer = new Renderer(gl);
    this.onClick = onClick;
    this.onCover = onCover;
    /** @type {Shown} */
    this.shown = { textures: true, wireframe: true, backs: true, marks: true };
    /** @type {Sight | null} */
    this.sight = null;
    /** @type {Layer[]} */
    this.faults = [];
    /** @type {Elements | null} */
    this.chosen = null;
    /** @type {Vector | undefined} */
    this.clickedSpot = undefined;
    this.isCovered = false;
    this.pose = homePose();
    /** @type {{from: Pose, to: Pose, start: number} | null} */
    this.flight = null;
    this.isDrawDue = false;
    this.restTimer = 0;

    canvas.tabIndex = 0;
    canvas.setAttribute("role", "application");
    canvas.setAttribute("aria-label", "3D view. Arrow keys orbit, or pan with Shift. Plus and minus zoom.");
    new ResizeObserver(() => this.redraw()).observe(canvas);
    this.followPointers();
    canvas.addEventListener("keydown", (event) => this.followKey(event));
    // Without this, the browser would not give the context back.
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => this.restore());
  }

  get shape() {
    return this.sight && this.sight.shape;
  }

  /** @param {import("./shape.js").Shape} shape @param {(ImageBitmap | null)[]} pictures @param {boolean} keepsCamera */
  show(shape, pictures, keepsCamera) {
    const pose = this.flight ? this.flight.to : this.pose;
    this.moveTo(keepsCamera && this.shape ? reframed(pose, this.shape.frame, shape.frame) : homePose());
    this.chosen = null;
    this.sight = new Sight(shape, pictures, this.shown);
    this.renderer.setShape(shape, pictures);
  }

  restore() {
    this.renderer = new Renderer(this.renderer.gl);
    if (this.sight) {
      this.renderer.setShape(this.sight.shape, this.sight.pictures);
      this.mark(this.faults);
      this.highlight(this.chosen, this.clickedSpot);
    }
  }

  /** @param {keyof Shown} name */
  toggle(name) {
    this.shown[name] = !this.shown[name];
    this.testCover();
    return this.shown[name];
  }

  /** @param {Layer[]} layers */
  mark(layers) {
    this.faults = layers;
    if (this.shape) {
      this.renderer.setLayers("faults", this.shape, layers);
      this.redraw();
    }
  }

  /** @param {Elements | null} elements @param {Vector} [clickedSpot] */
  highlight(elements, clickedSpot) {
    this.chosen = elements;
    this.clickedSpot = clickedSpot;
    if (this.shape) {
      this.renderer.setLayers("chosen", this.shape, elements ? [{ look: "chosen", elements }] : []);
      this.testCover();
    }
  }

  /** For where the camera is, or is flying to. */
  testCover() {
    const { eye } = new Camera(this.flight ? this.flight.to : this.pose, 1, 1);
    this.isCovered = Boolean(this.chosen && this.sight?.hides(eye, this.chosen, this.clickedSpot));
    this.onCover(this.isCovered);
    this.redraw();
  }

  /**
   * To the whole model, if the elements have no place.
   * @param {Elements | null} elements
   */
  turnTo(elements) {
    const to = (this.sight && elements && poseToSee(this.sight, elements, this.pose)) || homePose();
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.moveTo(to);
    } else {
      this.flight = { from: this.pose, to, start: performance.now() };
    }
    this.testCover();
  }

  /** @param {Pose} pose */
  moveTo(pose) {
    this.flight = null;
    this.pose = pose;
    this.redraw();
  }

  /**
   * A move by pointer or key.
   * @param {Pose} pose
   */
  steerTo(pose) {
    this.moveTo(pose);
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => this.chosen && this.testCover(), restMilliseconds);
  }

  camera() {
    return new Camera(this.pose, this.canvas.clientWidth || 1, this.canvas.clientHeight || 1);
  }

  redraw() {
    if (!this.isDrawDue) {
      this.isDrawDue = true;
      requestAnimationFrame(() => this.drawFrame());
    }
  }

  drawFrame() {
    this.isDrawDue = false;
    if (this.flight) {
      const time = Math.min(1, (performance.now() - this.flight.start) / flightMilliseconds);
      this.pose = poseBetween(this.flight.from, this.flight.to, time * time * (3 - 2 * time));
      this.flight = time < 1 ? this.flight : null;
      this.redraw();
    }
    const camera = this.camera();
    const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
    }
    if (this.shape) {
      this.renderer.draw(camera, this.shown, this.isCovered);
    }
  }

  /** @param {number} x @param {number} y */
  click(x, y) {
    const layers = this.shown.marks ? this.faults : [];
    this.onClick(this.sight?.recordsAt(this.camera(), x, y, layers, this.isCovered ? this.chosen : null) || []);
  }

  /** @param {number} x @param {number} y @param {boolean} pans */
  drag(x, y, pans) {
    this.steerTo(pans ? this.camera().panned(x, y) : orbited(this.pose, -x / 130, y / 130));
  }

  followPointers() {
    const { canvas } = this;
    /** @type {Map<number, PointerEvent>} The last event of each pointer that is down. */
    const down = new Map();
    let travel = 0;
    /** @param {PointerEvent} a @param {PointerEvent} b */
    const gap = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      down.set(event.pointerId, event);
      travel = down.size > 1 ? Infinity : 0;
    });
    canvas.addEventListener("pointermove", (event) => {
      const last = down.get(event.pointerId);
      if (!last) {
        return;
      }
      down.set(event.pointerId, event);
      travel += gap(last, event);
      const other = [...down.values()].find((pointer) => pointer !== event);
      if (other) {
        this.pose = zoomed(this.pose, (gap(last, other) + 1) / (gap(event, other) + 1));
      }
      const pans = Boolean(other) || event.shiftKey || event.buttons > 1;
      this.drag((event.clientX - last.clientX) / down.size, (event.clientY - last.clientY) / down.size, pans);
    });
    canvas.addEventListener("pointerup", (event) => {
      if (down.delete(event.pointerId) && travel < clickSlip && event.button === 0) {
        this.click(event.offsetX, event.offsetY);
      }
    });
    canvas.addEventListener("pointercancel", (event) => down.delete(event.pointerId));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
      this.steerTo(zoomed(this.pose, Math.exp(pixels / 600)));
    }, { passive: false });
  }

  /** @param {KeyboardEvent} event */
  followKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    if (event.key in arrowKeys) {
      this.drag(24 * arrowKeys[event.key][0], 24 * arrowKeys[event.key][1], event.shiftKey);
    } else if (event.key in zoomKeys) {
      this.steerTo(zoomed(this.pose, zoomKeys[event.key]));
    } else if (event.key === "Enter") {
      this.click(this.canvas.clientWidth / 2, this.canvas.clientHeight / 2);
    } else {
      return;
    }
    event.preventDefault();
  }
}

// One picture, to zoom and pan with the wheel, the mouse or fingers.

import { loadPicture } from "./cases.js";
import { make } from "./dom.js";
import { keepGreen, lightingOf, raiseContrast, surface } from "./filters.js";

/** @import { Mark, Picture } from "./cases.js" */
/** @import { Look } from "./filters.js" */

const MOST_ZOOM = 40;

export class Pane {
  #context = surface(1, 1);
  #canvas = this.#context.canvas;
  #caption = make("figcaption");
  #fault = make("p", { class: "fault" });
  element = make("figure", {}, this.#canvas, this.#caption, this.#fault);

  /** @type {Picture | undefined} */
  #picture;
  /** @type {{bitmap?: ImageBitmap} | undefined} The picture at full resolution, once it is asked for. */
  #full;
  /** @type {HTMLCanvasElement | undefined} */
  #lighting;
  #look;
  #zoom = 1;
  /** The point of the picture that is in the middle, as shares of its width and height. */
  #centre = { x: 0.5, y: 0.5 };
  /** @type {Map<number, {x: number, y: number}>} */
  #fingers = new Map();
  #due = false;

  /** @param {Look} look */
  constructor(look) {
    this.#look = look;
    const canvas = this.#canvas;
    canvas.setAttribute("role", "img");
    new ResizeObserver(() => this.draw()).observe(this.element);
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoomBy(Math.exp(-event.deltaY * (event.deltaMode === 0 ? 0.002 : 0.05)), this.#place(event));
    });
    canvas.addEventListener("dblclick", (event) => this.zoomBy(this.#zoom > 1 ? 0 : 3, this.#place(event)));
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#fingers.set(event.pointerId, this.#place(event));
    });
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    // Even with touch-action: none, Chromium takes a flick for a fling, and swallows the next tap to stop it.
    canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    canvas.addEventListener("lostpointercapture", (event) => this.#fingers.delete(event.pointerId));
  }

  /** @param {Picture | undefined} picture */
  show(picture, keepZoom = false) {
    this.#full?.bitmap?.close();
    this.#full = this.#lighting = undefined;
    this.#picture = picture;
    this.#canvas.setAttribute("aria-label", picture?.caption ?? "");
    this.#fault.textContent = picture?.fault ?? "";
    if (!keepZoom) this.#zoom = 1;
  }

  /**
   * @param {number} factor
   * @param {{x: number, y: number}} around From the middle of the canvas.
   */
  zoomBy(factor, around = { x: 0, y: 0 }) {
    const before = this.#zoom;
    this.#zoom = Math.min(MOST_ZOOM, Math.max(1, before * factor));
    const drift = 1 - this.#zoom / before;
    this.#shift(around.x * drift, around.y * drift);
  }

  /**
   * In tenths of the pane.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.#shift((-right * this.#canvas.width) / 10, (-down * this.#canvas.height) / 10);
  }

  /** @param {MouseEvent} event */
  #place(event) {
    return {
      x: event.offsetX * devicePixelRatio - this.#canvas.width / 2,
      y: event.offsetY * devicePixelRatio - this.#canvas.height / 2,
    };
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const from = this.#fingers.get(event.pointerId);
    if (!from) return;
    const to = this.#place(event);
    this.#fingers.set(event.pointerId, to);
    const other = [...this.#fingers.values()].find((finger) => finger !== to);
    if (!other) return this.#shift(to.x - from.x, to.y - from.y);
    const reach = (/** @type {{x: number, y: number}} */ at) => Math.hypot(at.x - other.x, at.y - other.y) || 1;
    this.zoomBy(reach(to) / reach(from), other);
  }

  /**
   * Moves the picture by this many pixels of the canvas.
   * @param {number} x
   * @param {number} y
   */
  #shift(x, y) {
    const bitmap = this.#picture?.bitmap;
    if (!bitmap) return;
    const [width, height] = this.#sizeOf(bitmap);
    this.#centre = { x: this.#centre.x - x / width, y: this.#centre.y - y / height };
    if (this.#due) return;
    this.#due = true;
    requestAnimationFrame(() => this.draw());
  }

  /** @param {ImageBitmap} bitmap */
  #sizeOf({ width, height }) {
    const scale = this.#zoom * Math.min(this.#canvas.width / width, this.#canvas.height / height);
    return [width * scale, height * scale];
  }

  draw() {
    this.#due = false;
    const canvas = this.#canvas;
    const wanted = [this.element.clientWidth, this.element.clientHeight].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== wanted[0] || canvas.height !== wanted[1]) [canvas.width, canvas.height] = wanted;
    this.#context.clearRect(0, 0, canvas.width, canvas.height);
    const picture = this.#picture;
    this.#caption.textContent = picture?.caption ?? "";
    if (!picture?.bitmap?.width || canvas.width === 0 || canvas.height === 0) return;

    const [width, height] = this.#sizeOf(picture.bitmap);
    const within = (/** @type {number} */ share, /** @type {number} */ seen) =>
      seen >= 1 ? 0.5 : Math.min(1 - seen / 2, Math.max(seen / 2, share));
    this.#centre = { x: within(this.#centre.x, canvas.width / width), y: within(this.#centre.y, canvas.height / height) };
    /** @type {[number, number, number, number]} */
    const box = [canvas.width / 2 - this.#centre.x * width, canvas.height / 2 - this.#centre.y * height, width, height];
    const enlarged = width > picture.bitmap.width;
    if (enlarged && this.#zoom > 1 && picture.fullWidth > picture.bitmap.width) void this.#loadFull(picture);
    const bitmap = (enlarged && this.#full?.bitmap) || picture.bitmap;
    // Plain interpolation is quick, but past a half it would drop pixels, and a microaneurysm is only a few.
    this.#context.imageSmoothingQuality = 2 * width < bitmap.width ? "medium" : "low";
    this.#context.drawImage(bitmap, ...box);
    this.#filter(picture.bitmap, box);
    if (this.#look.outlines) this.#outline(picture.marks, box[0], box[1], width / picture.fullWidth);
    if (this.#zoom === 1) return;
    const state = bitmap.width === picture.fullWidth ? " · full resolution" : "";
    this.#caption.textContent += ` · ×${this.#zoom.toFixed(1)}${state}`;
  }

  /** @param {Picture} picture */
  async #loadFull(picture) {
    if (this.#full) return;
    /** @type {{bitmap?: ImageBitmap}} */
    const full = (this.#full = {});
    full.bitmap = (await loadPicture({ ...picture.address, full: 1 })).bitmap;
    if (full === this.#full) this.draw();
    else full.bitmap?.close();
  }

  /**
   * @param {ImageBitmap} bitmap
   * @param {[number, number, number, number]} box
   */
  #filter(bitmap, box) {
    const { redFree, contrast } = this.#look;
    if (!redFree && !contrast) return;
    const { width, height } = this.#canvas;
    const image = this.#context.getImageData(0, 0, width, height);
    if (contrast) {
      this.#context.clearRect(0, 0, width, height);
      this.#context.drawImage((this.#lighting ??= lightingOf(bitmap)), ...box);
      raiseContrast(image.data, this.#context.getImageData(0, 0, width, height).data);
    }
    if (redFree) keepGreen(image.data, contrast ? 1 : 0.75);
    this.#context.putImageData(image, 0, 0);
  }

  /**
   * Red lesions get circles and bright ones squares. Marks that overlap share one outline, which keeps its
   * distance so as not to hide them. Heat is a tint under both.
   * @param {Mark[]} marks
   * @param {number} left
   * @param {number} top
   * @param {number} scale
   */
  #outline(marks, left, top, scale) {
    for (const mark of marks.filter((one) => one.kind === "heat")) {
      const [x, y, radius] = [left + mark.x * scale, top + mark.y * scale, Math.sqrt(mark.area / Math.PI) * scale];
      const glow = this.#context.createRadialGradient(x, y, 0, x, y, radius);
      glow.addColorStop(0, "#b450ff70");
      glow.addColorStop(1, "#b450ff00");
      this.#context.fillStyle = glow;
      this.#context.globalAlpha = (mark.strength ?? 1) ** 2;
      this.#context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
      this.#context.globalAlpha = 1;
    }
    for (const [kind, ink] of [["red", "#00e5ff"], ["bright", "#5aff3c"]]) {
      const own = marks.filter((mark) => mark.kind === kind);
      if (own.length === 0) continue;
      const layer = surface(this.#canvas.width, this.#canvas.height);
      Object.assign(layer, { strokeStyle: ink, lineWidth: 3 * devicePixelRatio });
      for (const likely of [false, true]) {
        const path = new Path2D();
        for (const mark of own.filter((one) => one.likely === likely)) {
          const [x, y] = [left + mark.x * scale, top + mark.y * scale];
          const radius = 1.2 * Math.sqrt(mark.area / Math.PI) * scale + 4 * devicePixelRatio;
          path.moveTo(x + radius, y);
          if (kind === "red") path.arc(x, y, radius, 0, 2 * Math.PI);
          else path.rect(x - radius, y - radius, 2 * radius, 2 * radius);
        }
        layer.setLineDash(likely ? [] : [2, 4].map((length) => length * devicePixelRatio));
        layer.globalCompositeOperation = "source-over";
        layer.stroke(path);
        layer.globalCompositeOperation = "destination-out";
        layer.fill(path);
      }
      this.#context.drawImage(layer.canvas, 0, 0);
    }
  }
}

import { make } from "./dom.js";
import { surface } from "./filters.js";

/** A canvas with the picture, whose bitmap is then freed; or why there is none.
 * @param {import("./cases.js").Picture} picture
 */
export function thumbnail({ bitmap, caption, fault }) {
  if (!bitmap) return make("p", { class: "fault" }, fault);
  const context = surface(bitmap.width, bitmap.height);
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  context.canvas.setAttribute("role", "img");
  context.canvas.setAttribute("aria-label", caption);
  return context.canvas;
}

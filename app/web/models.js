// The dialog that pins and restores models.

import { get, post, reasonOf } from "./api.js";
import { answerTo, make, typed, warn } from "./dom.js";

/** @typedef {{number: number, time: string, erased: boolean, suspect?: number, normal?: number}} Record */

/** @param {Record} model */
function optionFor({ number, time, erased, suspect, normal }) {
  const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const grades = erased ? "to be fitted again" : `${suspect} suspect and ${normal} normal grades`;
  return make("option", { value: number }, `Model ${number} · ${when} · ${grades}`);
}

/** Gives whether the model that screens may have changed. */
export async function chooseModel() {
  const dialog = typed("models", HTMLDialogElement);
  const list = typed("model-list", HTMLSelectElement);
  try {
    /** @type {{models: Record[], pinned: number | null, saw: {pin: string}}} */
    const { models, pinned, saw } = await get("overview");
    list.replaceChildren(make("option", { value: "latest" }, "Always the latest"), ...models.reverse().map(optionFor));
    list.value = String(pinned ?? "latest");
    list.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      dialog.close("use");
    };
    if ((await answerTo(dialog)) !== "use") return false;
    await post("pin", { model: list.value === "latest" ? null : Number(list.value), saw: saw.pin }, 130);
    return true;
  } catch (error) {
    warn(reasonOf(error));
    return false;
  }
}

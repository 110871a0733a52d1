// A person's own password and, for a lead, everyone's accounts.

import { get, post, reasonOf, session } from "./api.js";
import { may, onSubmit } from "./clinic-common.js";
import { byId, make, warn } from "./dom.js";

/** @typedef {{name: string, role: string, enabled: boolean}} Account */

/** @param {Record<string, string | boolean | undefined>} fields */
async function change(fields) {
  const { token } = await post("account", fields, 30);
  byId("token").textContent = token ? `The token of ${fields.name}, which is shown only now: ${token}` : `The account of ${fields.name} is saved.`;
  await listAccounts();
}

/** @param {Account} account */
function accountRow({ name, role, enabled }) {
  const row = make("li", { class: "visit" }, make("span", {}, name), make("span", { class: "muted" }, enabled ? role : `${role}, disabled`));
  if (name === session.grader) return row;
  const password = make("input", { type: "password", placeholder: "A new password", "aria-label": `A new password for ${name}`, autocomplete: "new-password", size: 14 });
  const roles = make("select", { "aria-label": `The role of ${name}` }, ...["photographer", "grader", "lead"].map((one) => new Option(one, one, false, one === role)));
  const button = (/** @type {string} */ label, /** @type {boolean | undefined} */ disabled) => {
    const made = make("button", {}, label);
    made.onclick = () => change({ name, role: role === "device" ? role : roles.value, password: password.value, disabled }).catch((error) => warn(reasonOf(error)));
    return made;
  };
  const keep = !enabled ? "Enable" : role === "device" ? "New token" : "Save";
  row.append(make("span", { class: "row line" }, ...(role === "device" ? [] : [roles, password]), button(keep, undefined), enabled ? button("Disable", true) : ""));
  return row;
}

async function listAccounts() {
  byId("account-list").replaceChildren(...(await get("accounts")).map(accountRow));
}

export async function people() {
  byId("token").textContent = byId("changed").textContent = "";
  byId("accounts").hidden = !may("lead");
  onSubmit("password", (fields) => post("password", fields, 30).then(() => (byId("changed").textContent = "It is changed, and your other sessions have ended.")));
  onSubmit("new-account", (fields) => change({ ...fields, fresh: true }));
  if (may("lead")) await listAccounts();
}

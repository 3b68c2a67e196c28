// Has the browser make or use a passkey, and sends its answer with the form that the page's passkey button stands in.
"use strict";

(() => {
  const button = document.querySelector("button[data-passkey]");
  if (!(button instanceof HTMLButtonElement) || !button.form) return;
  const { form, dataset: given } = button, purpose = given.passkey ?? "";
  const obstacle = location.origin !== given.origin ? given.elsewhere : !window.PublicKeyCredential?.parseRequestOptionsFromJSON && given.unsupported;
  const challengeRenewal = 10 * 60 * 1000; // sooner than the site forgets one

  // A browser takes one request at a time, so each ends the one before.
  let asking = new AbortController();

  /**
   * Shows why the site would not begin, at the field that is at fault if there is one.
   * @param {Response} answer
   */
  async function explain(answer) {
    if (answer.headers.has("HX-Redirect")) return location.assign(answer.headers.get("HX-Redirect") ?? "/");
    if (!answer.headers.has("X-Pastime")) throw new TypeError("not the site's answer");
    const text = await answer.text(), field = form.elements.namedItem(answer.headers.get("X-Refused-Field") ?? "");
    if (!(field instanceof HTMLInputElement)) return toast(text);
    field.setCustomValidity(text);
    field.reportValidity();
    field.addEventListener("input", () => field.setCustomValidity(""), { once: true });
  }

  /**
   * @param {"optional" | "conditional"} mediation conditional waits for a pick from the username field's autofill
   * @returns {Promise<boolean>} whether the form was sent
   */
  async function ask(mediation) {
    asking.abort();
    const { signal } = (asking = new AbortController()), body = new FormData(form);
    body.delete("password");
    body.set("purpose", purpose);
    const answer = await fetch("/passkeys/challenges", { method: "POST", body, signal, headers: { "HX-Request": "true" } });
    if (!answer.ok && mediation === "optional") await explain(answer);
    if (!answer.ok) return false;
    const { publicKey } = await answer.json();
    const credential = publicKey.user
      ? await navigator.credentials.create({ signal, publicKey: PublicKeyCredential.parseCreationOptionsFromJSON(publicKey) })
      : await navigator.credentials.get({ signal, mediation, publicKey: PublicKeyCredential.parseRequestOptionsFromJSON(publicKey) });
    const field = Object.assign(document.createElement("input"), { type: "hidden", name: "passkey", value: JSON.stringify(credential) });
    form.append(field);
    form.submit();
    field.remove(); // Back may return to the form.
    return true;
  }

  let pressed = false;

  async function offerInAutofill() {
    if (obstacle || pressed || purpose !== "sign-in" || !(await PublicKeyCredential.isConditionalMediationAvailable())) return;
    await ask("conditional").catch(() => {}); // Nobody has asked for it.
  }
  addEventListener("pageshow", () => {
    pressed = false;
    offerInAutofill();
  });
  addEventListener("pagehide", () => asking.abort());
  setInterval(offerInAutofill, challengeRenewal);

  button.addEventListener("click", async () => {
    if (obstacle) return toast(obstacle);
    if (pressed) return;
    pressed = true;
    toast("");
    try {
      pressed = await ask("optional"); // It stays so while the form is on its way.
    } catch (error) {
      const known = error instanceof DOMException && error.name === "InvalidStateError";
      toast((error instanceof TypeError ? document.getElementById("toast")?.dataset.unreached : known ? given.known : given.cancelled) ?? "");
      pressed = false;
      offerInAutofill();
    }
  });
})();

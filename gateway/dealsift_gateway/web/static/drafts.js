// What was typed into a form outlasts a detour through sign-in or an error page, which are marked data-keeps-draft.
// It stays in this tab, and any other page drops it. Passwords and files are never part of it.

const BOXES = "select, textarea, input:not([hidden], [type=hidden], [type=password], [type=file])";
const account = document.querySelector(".who")?.textContent;
const draft = JSON.parse(sessionStorage.getItem("draft"));

const isTick = (box) => ["checkbox", "radio"].includes(box.type);
const addressOf = (form) => new URL(form.action).pathname;
const boxesOf = (form) => [...form.querySelectorAll(BOXES)];

function save(form) {
  const typed = boxesOf(form).filter((box) => box.checked || !isTick(box));
  const values = typed.map((box) => [box.name, box.value]);
  try {
    if (values.length) sessionStorage.setItem("draft", JSON.stringify({ account, address: addressOf(form), values }));
  } catch {
    // A pasted page can be larger than the browser will keep.
  }
}

function restore(form) {
  const values = new URLSearchParams(draft.values);
  for (const box of boxesOf(form)) {
    if (isTick(box)) box.checked = values.getAll(box.name).includes(box.value);
    else box.value = values.get(box.name) ?? box.value;
    if (box.value) box.closest("details")?.setAttribute("open", "");
  }
  const note = Object.assign(document.createElement("p"), { className: "message warn", role: "status" });
  note.textContent = "This is what you had typed. It has not been sent yet.";
  form.prepend(note);
  form.querySelector("button").focus();
}

if (document.querySelector("[data-keeps-draft]")) {
  if (draft) sessionStorage.setItem("draft", JSON.stringify({ ...draft, isInterrupted: true }));
} else {
  sessionStorage.removeItem("draft");
  const isOwed = draft?.isInterrupted && draft.account === account;
  let inUse = isOwed && [...document.forms].find((form) => form.method === "post" && addressOf(form) === draft.address);
  if (inUse) restore(inUse);
  document.addEventListener("input", ({ target }) => (inUse = target.form));
  document.addEventListener("submit", ({ target }) => (inUse = target));
  addEventListener("pagehide", () => inUse?.method === "post" && save(inUse));
}

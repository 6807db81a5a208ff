/**
 * The page as the user sees it, less whatever the user typed into it.
 * The browser copies this function's source into the tab, so it can use nothing from outside itself.
 */
export function capturePage() {
  // The page's author wrote the values of these: they name the buy button and the variants.
  const AUTHORED = ["submit", "button", "image", "reset", "radio", "checkbox"];
  const DESCRIBING = ["type", "name", "id", "class", "style", "hidden", "disabled", "placeholder"];
  const PRODUCT_FIELD = /^(id|pid|asin|product|add-to-cart)$|price$|sku|(product|variant|item)[-_]?id/i;

  // In a document with no window, the copy loads no pictures and runs none of the page's code.
  const copy = document.implementation.createHTMLDocument().importNode(document.documentElement, true);

  // Frameworks mirror what is typed into `value`, into data attributes and into hidden fields.
  for (const field of copy.querySelectorAll("input, textarea")) {
    if (AUTHORED.includes(field.type)) continue;
    const namesProduct = field.type === "hidden" && PRODUCT_FIELD.test(field.name);
    for (const name of field.getAttributeNames()) {
      if (!DESCRIBING.includes(name) && !(namesProduct && name === "value")) field.removeAttribute(name);
    }
    field.replaceChildren();
  }
  for (const editor of copy.querySelectorAll("[contenteditable]:not([contenteditable=false i])")) {
    editor.replaceChildren();
  }
  // A form's component often holds a copy too, as in <text-field value="...">.
  for (const component of copy.querySelectorAll("[value]")) {
    if (component.localName.includes("-") && !/price|money|amount|option|radio/.test(component.localName)) {
      component.removeAttribute("value");
    }
  }
  return { url: location.href, html: `<!doctype html>${copy.outerHTML}`.toWellFormed() };
}

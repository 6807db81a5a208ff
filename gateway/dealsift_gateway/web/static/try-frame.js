// The sandboxed frame inherits this document's policy, under which it can be styled but can load nothing.
document.querySelector("iframe").srcdoc = window.frameElement?.dataset.page ?? "";

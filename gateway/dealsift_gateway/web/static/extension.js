// Behind a proxy, only the browser knows the address by which the extension must reach us.
document.querySelector("input[name=server]").value = new URL(".", location).href;

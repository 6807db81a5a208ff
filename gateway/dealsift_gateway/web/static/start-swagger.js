// Only the browser knows a prefix that a proxy strips. Without it, a key would go to whatever else the host serves.
const servers = [{ url: new URL(".", location).href.slice(0, -1) }];

fetch("openapi.json")
  .then((response) => response.json())
  .then((spec) =>
    SwaggerUIBundle({ spec: { ...spec, servers }, dom_id: "#explorer", tryItOutEnabled: true, validatorUrl: null }),
  );

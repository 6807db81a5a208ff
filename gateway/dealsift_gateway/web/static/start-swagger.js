SwaggerUIBundle({
  url: "openapi.json",
  dom_id: "#explorer",
  tryItOutEnabled: true,
  validatorUrl: null,
});

const explorer = document.getElementById("explorer");

const example = `# Press the play button, or Ctrl-Enter.
# To fetch a live page, leave out html,
# and add under Headers:
#   {"Authorization": "Bearer YOUR_KEY"}
{
  analyze(
    url: "${explorer.dataset.url}"
    html: """
${explorer.dataset.html.replace(/^/gm, "    ")}
    """
  ) {
    kind
    products {
      name
      price
      regularPrice
      currency
      availability
    }
  }
}
`;

ReactDOM.createRoot(explorer).render(
  React.createElement(GraphiQL, {
    fetcher: GraphiQL.createFetcher({ url: location.pathname, enableIncrementalDelivery: false }),
    defaultQuery: example,
  }),
);

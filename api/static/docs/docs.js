// Starts Swagger UI, with a plugin for the parts that a keyboard or a screen reader can't use.

function accessibility({ React }) {
  const h = React.createElement;
  const unseen = (text) => h("span", { className: "unseen" }, text);
  const labeled = (nameOf) => (Original) => (props) =>
    h("label", { className: "field" }, unseen(nameOf(props)), h(Original, props));

  return {
    wrapComponents: {
      // Swagger UI puts this link inside a button. Opening an operation still changes the address.
      DeepLink: () => (props) => h("span", null, props.text),
      // A box that scrolls must take the focus. Plain text also has more contrast than the colors.
      SyntaxHighlighter: () => (props) =>
        h("pre", { className: `${props.className ?? ""} microlight`, tabIndex: 0 }, props.children),
      JsonSchemaForm: labeled((props) => props.description),
      RequestBodyEditor: labeled(() => "Request body"),
      ExamplesSelect: labeled(() => "Example"),
      CloseIcon: (Original) => (props) => h(React.Fragment, null, unseen("Close"), h(Original, props)),
    },
  };
}

const docs = document.getElementById("docs");
SwaggerUIBundle({
  domNode: docs,
  url: docs.dataset.schema,
  deepLinking: true,
  // The introduction names operations by their ids.
  displayOperationId: true,
  plugins: [accessibility],
});

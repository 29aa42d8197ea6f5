import js from "@eslint/js";
import globals from "globals";

const notJoined = "outputs/scripts.py joins only named imports, and `export` before a declaration.";

export default [
  { ignores: [".venv/", "site/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, Bokeh: "readonly", Plotly: "readonly", vegaEmbed: "readonly" } },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "max-lines-per-function": ["error", { max: 60, skipBlankLines: true, skipComments: true }],
    },
  },
  { files: ["benchmarks/**"], languageOptions: { globals: { layoutShift: "writable" } } },
  {
    files: ["templates/js/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        ...[
          "ImportDefaultSpecifier",
          "ImportNamespaceSpecifier",
          "ImportExpression",
          "ImportDeclaration[specifiers.length=0]",
          "ExportDefaultDeclaration",
          "ExportAllDeclaration",
          "ExportSpecifier",
          "ExportNamedDeclaration > VariableDeclaration[kind='let']",
        ].map((selector) => ({ selector, message: notJoined })),
      ],
    },
  },
];

// Usage: npm run bundle -- FILE. Writes the page, with its script and styles inside it, as C++.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

function bundle(entry: string): string {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    legalComments: "none",
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

/** The licences of the packages whose code goes into the page. */
function notices(): string {
  const manifest: { dependencies: object } = JSON.parse(readFileSync("package.json", "utf8"));
  const notice = (name: string): string => {
    const file = readdirSync(`node_modules/${name}`).find((each) => each.startsWith("LICENSE"));
    return `${name}\n\n${readFileSync(`node_modules/${name}/${file}`, "utf8")}`;
  };
  return Object.keys(manifest.dependencies).map(notice).join("\n").replaceAll("\r", "");
}

const script = bundle("src/main.tsx");
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
  "style-src 'unsafe-inline'",
  "img-src data: blob:",
  "connect-src 'self' data: blob:",
];
const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<link rel="icon" href="data:,">
<title>segue</title>
<!--\n${notices()}-->
<style>${bundle("src/styles/index.css")}</style>
<div id="page"></div>
<script type="module">${script}</script>
`;

writeFileSync(
  process.argv[2] ?? "page.cpp",
  `#include "page.hpp"

std::string_view segue::editor::page_html() {
  static constexpr char html[] = R"segue(${html})segue";
  return {html, sizeof html - 1};
}
`,
);

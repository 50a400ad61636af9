// A loopback server for the pages, and a browser that notes everything that a page tries to do.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const samplePath = fileURLToPath(new URL("../../adapters/render/internal/rendertest/report.yaml", import.meta.url));

function render(path, format, input) {
  return execFileSync(process.env.REVIEWCTL, ["render", path, "--format", format], { input, encoding: "utf8" });
}

export const sample = () => JSON.parse(render(samplePath, "json"));
export const html = (report) => render("-", "html", JSON.stringify(report));

export async function start() {
  const pages = new Map();
  const strays = [];
  const server = createServer((request, response) => {
    // The browser asks for an icon of its own accord when a page has no policy to forbid it.
    if (!pages.has(request.url) && request.url !== "/favicon.ico") strays.push(request.url);
    response.writeHead(200, { "Content-Type": "text/html" }).end(pages.get(request.url) ?? "");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;

  const program = process.env.CHROMIUM || "chromium";
  const browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", 'command -v "$0"', program], { encoding: "utf8" }).trim(),
    args: [
      "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
      "--disable-component-update", "--disable-sync",
    ],
  });

  async function open(content, { hash = "", ...options } = {}) {
    const path = `/report-${pages.size}.html`;
    pages.set(path, content);
    for (const earlier of browser.contexts()) await earlier.close();
    strays.length = 0;
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
    page.setDefaultTimeout(120_000);
    const incidents = [];
    page.on("request", (request) => request.url() !== origin + path && incidents.push(`request: ${request.url()}`));
    page.on("console", (message) => incidents.push(`console: ${message.text()}`));
    page.on("pageerror", (error) => incidents.push(`error: ${error.message}`));
    page.on("dialog", (dialog) => incidents.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
    await page.goto(origin + path + hash, { waitUntil: "networkidle" });
    return { page, incidents: () => [...incidents, ...strays.map((url) => `served: ${url}`)] };
  }

  async function stop() {
    await browser.close();
    server.close();
  }
  return { origin, open, stop };
}

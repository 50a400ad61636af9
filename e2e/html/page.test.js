import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { html, sample, start } from "./harness.js";

const site = await start();
after(site.stop);

const phone = { viewport: { width: 360, height: 760 } };
const labels = (page) => page.locator(".finding:visible .label").allTextContents();
const focused = (page, selector) => page.evaluate((s) => document.activeElement.matches(s), selector);
const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

// Every address in it is the test's own server.
function hostile() {
  const trap = `${site.origin}/trap`;
  const markup = `"'></title></option></code></pre></article><img src=${trap} onerror=alert(1)><script>alert(2)</script>`;
  const markdown = [
    markup, `![pixel](${trap}.png)`, "[click](javascript:alert(3))", "<javascript:alert(4)>", `[docs](${trap})`,
    `<iframe src="${trap}"></iframe>`, `<link rel="stylesheet" href="${trap}">`, `<style>@import "${trap}";</style>`,
    `<meta http-equiv="refresh" content="0;url=${trap}">`, "<svg onload=alert(5)>", `<base href="${trap}">`,
    "```\"><script>alert(6)</script>\n" + markup + "\n```", "W".repeat(400), "**still bold**", "<!--",
  ].join("\n\n");
  const report = sample();
  const finding = report.findings[0];
  Object.assign(finding, { title: markup, body: markdown, url: "javascript:alert(7)", fix: { text: markdown, diff: "+" + markup } });
  finding.locations[0].path = "a/" + markup;
  finding.excerpt.lines[0] = markup;
  finding.trail[0].reason = finding.sources[0].reviewer = report.reviewers[0].name = report.pull.title = markup;
  report.notices[0].reason = report.reviewers[2].problems[0].message = markup;
  report.notes[0].text = report.pull.unresolved[0].comments[0].body = markdown;
  report.pull.url = report.pull.unresolved[0].url = "javascript:alert(8)";
  return { report, markup };
}

async function tabTo(page, selector) {
  for (let presses = 0; presses < 100 && !(await focused(page, selector)); presses++) await page.keyboard.press("Tab");
  assert.ok(await focused(page, selector), `the keyboard does not reach ${selector}`);
}

test("the verdict and the blockers come first, with code, fix, reviewers and trail", async () => {
  const { page, incidents } = await site.open(html(sample()));
  assert.deepEqual((await page.locator("h1, h2").allTextContents()).slice(0, 2), ["Blocked by 2 findings", "Blockers 2"]);
  const first = page.locator(".finding").first();
  assert.ok((await first.boundingBox()).y < 600);
  assert.match(await first.locator(".cited").innerText(), /47\s*return os\.WriteFile/);
  assert.equal(await first.locator(".cited .keyword").innerText(), "return");
  assert.deepEqual([await first.locator(".removed").count(), await first.locator(".added").count()], [1, 5]);
  assert.match(await first.innerText(), /by claude \(as critical\), codex[^]*Lowered from critical to important/);
  assert.deepEqual(await page.locator(".matrix tbody tr").first().locator(".mark").allTextContents(), ["C", "I", "✓", ""]);
  assert.deepEqual(incidents(), []);
});

test("filters narrow the findings and the picture", async () => {
  const { page } = await site.open(html(sample()));
  for (const [choices, want] of [
    [{ Severity: "critical" }, ["X2", "X1"]],
    [{ Reviewer: "claude" }, ["I1", "I3", "S2"]],
    [{ Status: "open, blocking" }, ["I1", "I2"]],
    [{ Status: "declined" }, ["X3"]],
    [{ File: "cache/100% a#b.go" }, ["S1"]],
    [{ Reviewer: "codex", File: "cache/store.go", Status: "open" }, ["I1"]],
    [{ Reviewer: "lint", Severity: "critical" }, []],
  ]) {
    for (const [name, label] of Object.entries(choices)) await page.getByLabel(name, { exact: true }).selectOption({ label });
    assert.deepEqual(await labels(page), want);
    assert.equal(await page.locator(".matrix tbody tr:visible").count(), want.length);
    assert.equal(await page.getByRole("status").innerText(), `${want.length} of 8 findings`);
    await page.getByRole("button", { name: "Clear" }).click();
    assert.equal((await labels(page)).length, 8);
  }
});

test("a link opens its finding, even a folded or filtered one", async () => {
  const { page } = await site.open(html(sample()), { hash: "#5be81d60" });
  assert.ok(await page.getByText("A constant would say").isVisible());
  await page.getByLabel("Severity").selectOption("critical");
  await page.evaluate(() => (location.hash = "#3a9c1e27"));
  await page.getByText("A reader can see half a file").waitFor();
});

test("the keyboard filters, unfolds and follows links", async () => {
  const { page } = await site.open(html(sample()));
  await tabTo(page, "select[name=severity]");
  assert.equal(await page.evaluate(() => getComputedStyle(document.activeElement).outlineStyle), "solid");
  await page.keyboard.press("ArrowDown");
  assert.deepEqual(await labels(page), ["X2", "X1"]);
  await tabTo(page, "#filters button");
  await page.keyboard.press("Enter");
  await tabTo(page, "[id='3a9c1e27'] summary");
  await page.keyboard.press("Enter");
  assert.ok(await page.getByText("A reader can see half a file").isVisible());
  await tabTo(page, ".matrix a[href='#9d3f6a08']");
  await page.keyboard.press("Enter");
  await page.locator("[id='9d3f6a08']:focus details[open]").waitFor();
});

test("without JavaScript everything can be read, and no dead control shows", async () => {
  const { page } = await site.open(html(sample()), { javaScriptEnabled: false });
  assert.deepEqual(await labels(page), ["I1", "I2", "I3", "S1", "X2", "X3", "X1"]);
  assert.ok(await page.getByText("every entry is forgotten").isVisible());
  assert.ok(await page.locator("#filters").isHidden());
  await page.locator(".fold > summary").press("Enter");
  await page.locator("[id='5be81d60'] summary").press("Enter");
  assert.ok(await page.getByText("A constant would say").isVisible());
});

for (const [name, options] of [
  ["with JavaScript", {}],
  ["without JavaScript", { javaScriptEnabled: false }],
  ["even with no content security policy", { bypassCSP: true }],
]) {
  test(`hostile text stays text ${name}`, async () => {
    const { report, markup } = hostile();
    const { page, incidents } = await site.open(html(report), { ...phone, ...options });
    assert.equal(await page.locator(".finding h3 > span").first().textContent(), markup);
    assert.equal(await page.locator(".finding strong").first().textContent(), "still bold");
    assert.equal(await page.locator("img, iframe, svg, link, base, body meta, body style, [onerror], [href^=javascript]").count(), 0);
    assert.deepEqual([await page.locator("script").count(), await page.locator(".finding").count()], [1, 8]);
    assert.ok((await overflow(page)) <= 0);
    assert.deepEqual(incidents(), []);
  });
}

test("the content security policy would stop markup that got through", async () => {
  const leaky = html(sample()).replace("<main>", `<main><img src="${site.origin}/trap"><script>alert(1)</script>`);
  // A browser may ask twice for an image that fails: once ahead of the parser, and once for the element.
  const acted = (incidents) => [...new Set(incidents())].filter((incident) => /^(served|dialog)/.test(incident)).sort();
  assert.deepEqual(acted((await site.open(leaky)).incidents), []);
  assert.deepEqual(acted((await site.open(leaky, { bypassCSP: true })).incidents), ["dialog: 1", "served: /trap"]);
});

// Runs in the page: the visible texts whose contrast with what lies behind them is under WCAG's 4.5.
function faintTexts() {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (layers) => {
    for (const layer of layers) {
      canvas.fillStyle = layer;
      canvas.fillRect(0, 0, 1, 1);
    }
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((c) => ((c / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (e) => (e ? [...behind(e.parentElement), getComputedStyle(e).backgroundColor] : []);
  return [...document.body.querySelectorAll("*")]
    .filter((e) => e.checkVisibility() && [...e.childNodes].some((n) => n.nodeType === Node.TEXT_NODE && n.data.trim()))
    .filter((e) => Math.abs(Math.log(luminance(behind(e)) / luminance([getComputedStyle(e).color]))) < Math.log(4.5))
    .map((e) => e.outerHTML.slice(0, 80));
}

test("it is legible in light, in dark and on a phone", async () => {
  const backgrounds = {};
  for (const [name, options] of Object.entries({ light: {}, dark: { colorScheme: "dark" }, phone })) {
    const { page } = await site.open(html(sample()), options);
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
    await page.evaluate(() => document.querySelectorAll("details").forEach((details) => (details.open = true)));
    backgrounds[name] = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.ok((await overflow(page)) <= 0, `${name} scrolls sideways`);
    assert.deepEqual(await page.evaluate(faintTexts), []);
  }
  assert.notEqual(backgrounds.light, backgrounds.dark);
});

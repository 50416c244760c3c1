// Drives replay pages in headless Chromium. tests/e2e/replays.rs makes them, and passes [{file, source, answer}].

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });

async function drive({ file, source, answer }) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 760 } });
  const url = pathToFileURL(file).href;
  const trouble = [];
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || trouble.push(request.url()));

  const step = async () => Number((await page.textContent("#counter")).split(" ")[1]);
  const picture = () => page.evaluate(() => document.querySelector("canvas").toDataURL() + document.querySelector("table").innerHTML);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    return step();
  };

  await page.goto(`${url}#step=2`);
  await page.waitForSelector("#counter:has-text('Step 2 of')");
  assert.equal(await page.textContent("#source"), source);
  assert.ok((await page.locator("#legend li").count()) >= 4 && (await page.locator("#table td").count()) >= 2);

  assert.equal(await press("ArrowRight", "ArrowRight", "ArrowLeft", "ArrowLeft"), 2);
  const second = await picture();
  const last = await press("End");
  assert.equal(await page.textContent("#caption"), `Answer: ${answer}`);
  assert.ok((await picture()) !== second);
  await page.waitForURL(`${url}#step=${last}`);
  await page.locator("#slider").fill("2");
  assert.ok((await picture()) === second, "seeking back restores the board and the table");

  await page.click("#forward");
  assert.equal(await step(), 3);
  assert.ok((await press("Home", "ArrowDown")) > 1);
  assert.equal(await page.getAttribute("#caption", "class"), "notable");
  assert.equal(await press("ArrowUp"), 1);

  await page.locator("#slider").fill(String(last - 4));
  await page.selectOption("#speed", "30");
  await page.click("#play");
  await page.waitForSelector(`#counter:has-text('Step ${last} of')`);
  assert.equal(await page.textContent("#play"), "Play");

  const inspected = async () => /^\((\d+), (\d+)\)/.exec(await page.textContent("#detail")).slice(1).map(Number);
  await press("Home", "Shift+ArrowUp");
  const [row, col] = await inspected();
  await press("Shift+ArrowDown", "Shift+ArrowRight");
  assert.deepEqual(await inspected(), [row + 1, col + 1]);
  await page.hover("#board");
  assert.match(await page.textContent("#detail"), /^\(\d+, \d+\)/);
  await page.mouse.move(0, 0);
  const whole = await picture();
  await page.click("#zoom-in");
  assert.ok((await picture()) !== whole || source === "sample-1", "a board that is not tiny can be zoomed");
  await page.click("#zoom-fit");
  assert.ok((await picture()) === whole);
  await page.click("#theme");
  assert.ok((await picture()) !== whole);

  await page.setViewportSize({ width: 360, height: 740 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.deepEqual(trouble, []);
  await page.close();
}

try {
  for (const replay of JSON.parse(process.argv[2])) await drive(replay);
} finally {
  await browser.close();
}

// Playwright drives only its own build of WebKit, so the system's is driven by WebDriver.

import { spawn } from "node:child_process";
import { test as base, expect } from "@playwright/test";
import { linkTo } from "../site";

const FIRST_PORT = 4720;

export class Browser {
  constructor(
    private address: string,
    private site: string,
  ) {}

  async send(path: string, body?: object, method = "POST") {
    const response = await fetch(this.address + path, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  async open(fields: Record<string, string>) {
    await this.send("/url", { url: this.site + linkTo(fields) });
  }

  run(script: string) {
    return this.send("/execute/sync", { script, args: [] });
  }

  /** It waits for the element to be there. */
  private async element(selector: string) {
    const found = await this.send("/element", { using: "css selector", value: selector });
    return `/element/${Object.values(found)[0]}`;
  }

  async property(selector: string, name: string) {
    return this.send(`${await this.element(selector)}/property/${name}`, undefined, "GET");
  }

  async click(selector: string) {
    await this.send(`${await this.element(selector)}/click`, {});
  }

  async type(selector: string, text: string) {
    await this.send(`${await this.element(selector)}/value`, { text });
  }

  expectText(selector: string, text: string) {
    return expect.poll(() => this.property(selector, "textContent"), { timeout: 30_000 }).toContain(text);
  }
}

export const test = base.extend<{ webkit: Browser }>({
  webkit: async ({ baseURL }, use, { parallelIndex }) => {
    const port = FIRST_PORT + parallelIndex;
    const words = ["--auto-servernum", "WebKitWebDriver", `--port=${port}`];
    const { pid = Number.NaN } = spawn("xvfb-run", words, { stdio: "ignore", detached: true });
    try {
      const driver = new Browser(`http://127.0.0.1:${port}`, "");
      await expect(() => driver.send("/status", undefined, "GET")).toPass({ timeout: 30_000 });
      const { sessionId } = await driver.send("/session", { capabilities: {} });
      const browser = new Browser(`http://127.0.0.1:${port}/session/${sessionId}`, baseURL ?? "");
      await browser.send("/timeouts", { implicit: 40_000 });
      await use(browser);
      await browser.send("", undefined, "DELETE");
    } finally {
      process.kill(-pid);
    }
  },
});

// Drives one page. Each line of input names a method of puppeteer's page, and has its arguments.
// "iframe.evaluate" and the like go to the page inside it.

const readline = require("node:readline");
const puppeteer = require("puppeteer-core");

const FLAGS = ["--no-sandbox", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-smooth-scrolling"];
// The driver's advice on speed, and its word that a test has taken the context away.
const HARMLESS = /GPU stall due to ReadPixels|CONTEXT_LOST_WEBGL: loseContext/;

async function main() {
  const browser = await puppeteer.launch({
    executablePath: "/usr/bin/chromium",
    args: FLAGS,
    pipe: true,
    protocolTimeout: 900_000,
  });
  const page = await browser.newPage();
  const complaints = [];
  page.setDefaultTimeout(900_000);
  page.on("pageerror", (error) => complaints.push(error.message));
  // Or the test would wait for a crashed tab until its time is up.
  page.on("error", async (error) => {
    console.error(error);
    await browser.close();
    process.exit(1);
  });
  page.on("console", (message) => {
    const text = message.text();
    if (["warn", "error"].includes(message.type()) && !HARMLESS.test(text)) complaints.push(text);
  });
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const [path, ...values] = JSON.parse(line);
    const names = path.split(".");
    const owner = names[0] === "iframe" ? page.frames()[1] : names.length > 1 ? page[names[0]] : page;
    const result = await owner[names.at(-1)](...values).catch((error) => {
      complaints.push(error.message);
    });
    const value = names.at(-1) === "evaluate" ? result : null;
    console.log(JSON.stringify({ value: value ?? null, complaints: complaints.splice(0) }));
  }
  await browser.close();
}

main();

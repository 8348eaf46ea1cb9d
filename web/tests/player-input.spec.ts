// Keys, the mouse, touch and gamepads, as a packed game sees them.

import type { Page } from "@playwright/test";

import { expect, type Tab, test } from "./support/harness";

/** A game of 160x90 that prints what happens to the controls called `names`. */
function reporter(names: string[], more = ""): string {
  return `
    local input = molt.input
    local NAMES = { ${names.map((name) => `"${name}"`).join(", ")} }
    return { width = 160, height = 90, update = function()
      for _, name in ipairs(NAMES) do
        local place = name:find("^mouse:") and string.format(" %.0f %.0f", input.mouse()) or ""
        if input.pressed(name) then print("down " .. name .. place) end
        if input.released(name) then print("up " .. name) end
      end
      if input.text() ~= "" then print("text " .. input.text()) end
      local x, y = input.wheel()
      if x ~= 0 or y ~= 0 then print(string.format("wheel %g %g", x + 0, y + 0)) end
      ${more}
    end }`;
}

/** Waits until these lines have been printed since the last call, in any order, and no others. */
async function expectLines(tab: Tab, ...wanted: string[]): Promise<void> {
  await expect.poll(() => tab.printed.length, { intervals: [10] }).toBeGreaterThanOrEqual(wanted.length);
  expect(tab.printed.splice(0).sort()).toEqual(wanted.sort());
}

function blur(page: Page): Promise<boolean> {
  return page.evaluate(() => dispatchEvent(new Event("blur")));
}

test("every key has the name that it has in a window", async ({ play }) => {
  const snake = (code: string) => code.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase();
  const words = (text: string) => text.split(" ");
  const digits = words("0 1 2 3 4 5 6 7 8 9");
  const sides = { Control: "ctrl", Shift: "shift", Alt: "alt", Meta: "super" };
  const keys = Object.entries({
    ...Object.fromEntries([
      ...words("a b c d e f g h i j k l m n o p q r s t u v w x y z").map((c) => [
        `Key${c.toUpperCase()}`,
        c,
      ]),
      ...digits.map((digit) => [`Digit${digit}`, digit]),
      ...[...digits, ...words("Divide Multiply Enter")].map((key) => [
        `Numpad${key}`,
        `keypad_${snake(key)}`,
      ]),
      ...words("Left Right Up Down").map((way) => [`Arrow${way}`, snake(way)]),
      ...words("F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Enter Escape Backspace Tab Space Minus Backslash")
        .concat(words("Semicolon Comma Period Slash CapsLock PrintScreen ScrollLock Pause Insert Home"))
        .concat(words("PageUp Delete End PageDown NumLock"))
        .map((code) => [code, snake(code)]),
      ...Object.entries(sides).flatMap(([key, name]) => [
        [`${key}Left`, `left_${name}`],
        [`${key}Right`, `right_${name}`],
      ]),
    ] as [string, string][]),
    Equal: "equals",
    BracketLeft: "left_bracket",
    BracketRight: "right_bracket",
    Quote: "apostrophe",
    Backquote: "grave",
    NumpadSubtract: "keypad_minus",
    NumpadAdd: "keypad_plus",
    NumpadDecimal: "keypad_period",
    IntlBackslash: "iso_backslash",
    ContextMenu: "menu",
  });
  const tab = await play(reporter(keys.map(([, name]) => name)));
  await tab.started();

  // Each key is in another choice of these rounds, so no two can be mistaken for each other.
  for (let bit = 1; bit <= keys.length; bit *= 2) {
    const round = keys.filter((_, index) => (index + 1) & bit);
    await tab.page.evaluate(
      (codes) => {
        for (const code of codes)
          for (const type of ["keydown", "keyup"])
            document.body.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true }));
      },
      round.map(([code]) => code),
    );
    await expectLines(tab, ...round.flatMap(([, name]) => [`down ${name}`, `up ${name}`]));
  }
});

test("keys type text, are let go with the focus, and leave the browser its shortcuts", async ({ play }) => {
  const tab = await play(reporter(["q", "right"]));
  const { page } = tab;
  const { keyboard } = page;
  await tab.started();

  await keyboard.down("ArrowRight");
  await keyboard.down("ArrowRight"); // a repeat
  await expectLines(tab, "down right");
  await blur(page);
  await expectLines(tab, "up right");
  await keyboard.up("ArrowRight");

  // A French keyboard has "a" where an American one has "q".
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyQ", key: "a", text: "a" });
  await devtools.send("Input.dispatchKeyEvent", { type: "keyUp", code: "KeyQ", key: "a" });
  await expectLines(tab, "down q", "text a", "up q");
  await devtools.send("Input.imeSetComposition", { text: "に", selectionStart: 1, selectionEnd: 1 });
  await keyboard.insertText("日本");
  await expectLines(tab, "text 日本");
  await keyboard.insertText("é");
  await expectLines(tab, "text é");
  await keyboard.press("Control+b");
  await keyboard.press("Shift+Z");
  await expectLines(tab, "text Z");

  const kept = await page.evaluateHandle(() => {
    const codes: string[] = [];
    addEventListener("keydown", (event) => event.defaultPrevented && codes.push(event.code));
    return codes;
  });
  const ours = ["Space", "ArrowDown", "PageDown", "Tab", "Backspace", "Slash"];
  for (const key of [...ours, "F5", "F12", "Control+l", "Meta+r", "Alt+d", "Control+Minus"])
    await keyboard.press(key);
  expect((await kept.jsonValue()).filter((code) => !/^(Control|Meta|Alt)/.test(code))).toEqual(ours);
  expect(tab.complaints).toEqual([]);
});

test.describe("on a wide touch screen", () => {
  // The game is twice its size, with a bar of 40 points on each side.
  test.use({ viewport: { width: 400, height: 180 }, deviceScaleFactor: 1.5, hasTouch: true });

  test("the mouse and the first finger are in game units", async ({ play }) => {
    const tab = await play(
      reporter(
        ["mouse:left", "mouse:middle", "mouse:right"],
        `
      if input.pressed("enter") then
        print(string.format("mouse %.0f %.0f ", input.mouse()) .. tostring(input.down("mouse:left")))
      end`,
      ),
    );
    const { page } = tab;
    const { mouse } = page;
    await tab.started();

    await mouse.move(60, 40);
    await mouse.down();
    await expectLines(tab, "down mouse:left 10 20");
    await mouse.move(340, 160);
    await mouse.down({ button: "right" });
    await expectLines(tab, "down mouse:right 150 80");
    await mouse.up();
    await expectLines(tab, "up mouse:left");
    await blur(page);
    await expectLines(tab, "up mouse:right");
    await mouse.up({ button: "right" });
    await mouse.click(20, 90, { button: "middle" });
    await expectLines(tab, "down mouse:middle -10 45", "up mouse:middle");

    await page.locator("canvas").dispatchEvent("wheel", { deltaX: 100, deltaY: 240 });
    await expectLines(tab, "wheel 1 -2");
    await page.locator("canvas").dispatchEvent("wheel", { deltaY: -3, deltaMode: 1 });
    await expectLines(tab, "wheel 0 1");

    await page.touchscreen.tap(200, 90);
    await expectLines(tab, "down mouse:left 80 45", "up mouse:left");
    const devtools = await page.context().newCDPSession(page);
    const first = { id: 1, x: 100, y: 20 };
    await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [first] });
    const second = { id: 2, x: 300, y: 100 };
    await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [first, second] });
    await devtools.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
    await expectLines(tab, "down mouse:left 30 10", "up mouse:left");

    // A second finger neither moves nor lets go of the first, and doesn't take over from it.
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...touchPoints: (typeof first)[]) =>
      devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    const expectMouse = async (where: string) => {
      await page.keyboard.press("Enter");
      await expectLines(tab, `mouse ${where}`);
    };
    await touch("touchStart", first);
    await expectLines(tab, "down mouse:left 30 10");
    await touch("touchStart", first, second);
    await touch("touchMove", first, { ...second, x: 200 });
    await touch("touchEnd", second);
    await expectMouse("30 10 true");
    await touch("touchStart", first, second);
    await touch("touchEnd", first);
    await expectLines(tab, "up mouse:left");
    await touch("touchMove", { ...second, x: 200 });
    await touch("touchEnd");
    await expectMouse("30 10 false");
    expect(tab.complaints).toEqual([]);
  });
});

test("gamepads come and go, with their buttons named by place", async ({ play, page }) => {
  const standard = ["a b x y left_shoulder right_shoulder left_trigger right_trigger back start"]
    .concat("left_stick right_stick up down left right guide")
    .flatMap((names) => names.split(" "));
  const tab = await play(`
    local input = molt.input
    local NAMES = { ${standard.map((name) => `"${name}"`).join(", ")},
      "left_stick_left", "left_stick_down", "right_stick_right", "right_stick_up" }
    local last
    return { update = function()
      local state = tostring(input.gamepad(1)) .. "/" .. tostring(input.gamepad(2))
      for _, name in ipairs(NAMES) do
        local value = input.value("pad:" .. name)
        if value > 0 then state = state .. string.format(" %s=%.2f", name, value) end
      end
      if state ~= last then print(state) end
      last = state
    end }`);
  expect(await tab.line()).toBe("nil/nil");

  const pad = (index: number, id: string, values: Record<number, number> = {}, axes = [0, 0, 0, 0]) => ({
    index,
    id,
    axes,
    connected: true,
    buttons: standard.map((_, button) => ({
      value: values[button] ?? 0,
      pressed: (values[button] ?? 0) > 0,
    })),
  });
  // No browser lets a test plug one in.
  const plug = async (...pads: (object | null)[]) => {
    await page.evaluate((given) => Object.assign(navigator, { getGamepads: () => given }), pads);
    return tab.line();
  };
  const ace = "Ace Pad (STANDARD GAMEPAD Vendor: 045e Product: 028e)";
  for (const [button, name] of standard.entries())
    expect(await plug(null, pad(1, ace, { [button]: 1 }))).toBe(`Ace Pad/nil ${name}=1.00`);
  expect(await plug(pad(0, "054c-9cc-Other"), pad(1, ace, { 7: 0.6 }, [-1, 0.6, 0.1, -0.4]))).toBe(
    "Ace Pad/Other right_trigger=0.50 left_stick_left=1.00 left_stick_down=0.50 right_stick_up=0.25",
  );
  expect(await plug(pad(0, "054c-9cc-Other"), null)).toBe("nil/Other");
});

// The handle between the editor and the game, for a pointer or the arrow keys.

const KEY = "molt-playground/1/split";
/** The editor's share of the width, in percent. */
const [LEAST, USUAL, MOST] = [20, 48, 80];
const STEPS = new Map([
  ["ArrowLeft", -2],
  ["ArrowRight", 2],
  ["Home", -100],
  ["End", 100],
]);

/** Where the browser allows no storage, the split is just not remembered. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function makeSplit(panes: HTMLElement, handle: HTMLElement): void {
  let share = USUAL;
  const place = (wanted: number) => {
    share = Math.min(MOST, Math.max(LEAST, wanted));
    panes.style.setProperty("--split", `${share}%`);
    handle.ariaValueNow = share.toFixed(0);
  };
  const move = (wanted: number) => {
    place(wanted);
    withStorage((storage) => storage.setItem(KEY, String(share)));
  };
  handle.ariaValueMin = String(LEAST);
  handle.ariaValueMax = String(MOST);
  place(Number(withStorage((storage) => storage.getItem(KEY))) || USUAL);

  handle.onpointerdown = (event) => {
    event.preventDefault();
    handle.setPointerCapture(event.pointerId);
    panes.classList.add("dragging");
  };
  handle.onlostpointercapture = () => panes.classList.remove("dragging");
  handle.onpointermove = ({ pointerId, clientX }) => {
    if (!handle.hasPointerCapture(pointerId)) return;
    const { left, width } = panes.getBoundingClientRect();
    move((100 * (clientX - left)) / width);
  };
  handle.ondblclick = () => move(USUAL);
  handle.onkeydown = (event) => {
    const step = STEPS.get(event.key);
    if (step === undefined) return;
    event.preventDefault();
    move(share + step);
  };
}
